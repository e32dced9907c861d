import { testVerdicts } from "../support/verdicts.ts";

testVerdicts("__tests__/checks/changes/withdrawn-members.txt");
