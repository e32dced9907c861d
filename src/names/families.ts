// Every family of names. A new kind of link is one more file in `families/`, and one more entry here.

import { moduleParameters } from "./families/bicep.ts";
import { dependencies } from "./families/dependencies.ts";
import { jobs } from "./families/jobs.ts";
import { jsonFields } from "./families/json-fields.ts";
import { messages } from "./families/messages.ts";
import { metrics } from "./families/metrics.ts";
import { procedures } from "./families/procedures.ts";
import { queuedJobs } from "./families/queued-jobs.ts";
import { routeNames } from "./families/route-names.ts";
import { routes } from "./families/routes.ts";
import { configKeys, settings } from "./families/settings.ts";
import { statements } from "./families/statements.ts";
import { classes, ids } from "./families/styles.ts";
import { columns, tables } from "./families/tables.ts";
import { templateMembers, templateVariables } from "./families/template-values.ts";
import { templates } from "./families/templates.ts";
import { moduleOutputs, moduleVariables } from "./families/terraform.ts";
import { toolchains } from "./families/toolchains.ts";
import { translations } from "./families/translations.ts";
import { workflowInputs } from "./families/workflows.ts";
import type { Family } from "./family.ts";

/** Where links are worth the same, the earlier family's is shown first. */
export const FAMILIES: Family[] = [
  routes,
  routeNames,
  templates,
  templateVariables,
  templateMembers,
  statements,
  columns,
  tables,
  messages,
  translations,
  classes,
  ids,
  dependencies,
  procedures,
  jobs,
  queuedJobs,
  jsonFields,
  moduleVariables,
  moduleOutputs,
  moduleParameters,
  workflowInputs,
  metrics,
  settings,
  configKeys,
  toolchains,
];
