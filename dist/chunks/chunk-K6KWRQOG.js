import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{exclusionFor,isWithin}from"./chunk-DIAWH7G3.js";function whyUnread({workspace,options},place){return[...workspace.after.unread].find(([path])=>isWithin(path,place))?.[1]??exclusionFor(options)(place)}export{whyUnread};
