import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{XMLParser,XMLValidator,json2xml_default}from"./chunk-SXJRW5H6.js";import"./chunk-QZHJCKBD.js";export{json2xml_default as XMLBuilder,XMLParser,XMLValidator};
