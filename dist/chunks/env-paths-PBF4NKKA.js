import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{envPaths}from"./chunk-LQHLMZXV.js";import"./chunk-QZHJCKBD.js";export{envPaths as default};
