import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{describeFile,isCut,omissionsOf,unpacked,unreadFiles}from"./chunk-GPYZHNCK.js";import"./chunk-DSCOCJRG.js";import"./chunk-4WNUY2UD.js";import"./chunk-UAAJOG5U.js";import"./chunk-QZHJCKBD.js";export{describeFile,isCut,omissionsOf,unpacked,unreadFiles};
