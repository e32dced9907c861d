import { testVerdicts } from "../support/verdicts.ts";

testVerdicts("__tests__/checks/changes/new-calls.txt");
