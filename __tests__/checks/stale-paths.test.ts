import { testTitledLeads } from "../support/titled-leads.ts";

testTitledLeads("stale-paths");
