import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var package_default={name:"diffhalo",version:"0.1.0",description:"The code a diff needs to be understood (definitions, callers, tests), fitted to an exact token budget"};export{package_default};
