import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{describeFile,isCut,omissionsOf,unpacked,unreadFiles}from"./chunk-7EI3Q5VJ.js";import"./chunk-JVI3HIET.js";import"./chunk-OKO356JH.js";import"./chunk-H4BUBTDJ.js";import"./chunk-QZHJCKBD.js";export{describeFile,isCut,omissionsOf,unpacked,unreadFiles};
