import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{describeFile,isCut,omissionsOf,unpacked,unreadFiles}from"./chunk-DEVLXQG5.js";import"./chunk-JVI3HIET.js";import"./chunk-47RGHJ3T.js";import"./chunk-H4BUBTDJ.js";import"./chunk-QZHJCKBD.js";export{describeFile,isCut,omissionsOf,unpacked,unreadFiles};
