import { testTitledLeads } from "../support/titled-leads.ts";

testTitledLeads("leftovers");
