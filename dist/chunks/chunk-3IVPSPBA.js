import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{require_dist}from"./chunk-TM6KBUYQ.js";import{__toESM}from"./chunk-QZHJCKBD.js";var import_yaml=__toESM(require_dist(),1),FORMATS=["markdown","json","yaml"];function format({result,markdown},name){switch(name){case"markdown":return markdown;case"json":return`${JSON.stringify(result,null,2)}
`;case"yaml":return(0,import_yaml.stringify)(result,{lineWidth:0,aliasDuplicateObjects:!1,compat:"yaml-1.1"})}}export{FORMATS,format};
