// The words by which frameworks and teams name their routes and guards.

const anyOf = (words: string) => new RegExp(`\\b(${words.trim().split(/\s+/).join("|")})\\b`);
const oneOf = (names: string) => new RegExp(`^(${names.trim().split(/\s+/).join("|")})$`, "i");

/** `requireAdmin` and `REQUIRE_ADMIN` both give "require admin". */
export function wordsOf(code: string): string {
  return (code.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).join(" ").toLowerCase();
}

const ANY_USER =
  "auth[nz]? authed oauth authenticat[a-z]+ login logged signed jwt bearer secured? security protect(ed)? guard(s|ed)?";
const SOME_USERS = `authori[sz][a-z]+ admins? administrator staff superuser moderator permissions? perms? roles? privileges?
  acl rbac granted authority owner(ship)? csrf xsrf forgery forbidden unauthori[sz]ed unauthenticated denied deny 401 403`;

/** It is about who may do a thing. */
export const GUARD = anyOf(`${ANY_USER} ${SOME_USERS}`);
/** It says no more than that someone is signed in. */
export const GENERAL = anyOf(
  `${ANY_USER} authori[sz]e required? requires ensure check verify use user is middleware in this self req request`,
);
/** It insists on something, whatever that is. */
export const DEMAND = anyOf(
  "require[sd]? ensure verify check assert must only can cannot allow(s|ed)? restrict(ed)? enforce access policy gate scopes?",
);
/** In a demand, it asks about permission. */
export const PERMITS = anyOf("can cannot access policy gate allowed scopes? user");
export const OPT_OUT = anyOf(
  "anonymous public(ly)? guest exempt unprotected unguarded skip permit.all allow.any no.auth (login|auth).not without optional",
);
/** A handler that has to be open to all. */
export const OPEN =
  anyOf(`health[a-z]* ping livez? readyz? liveness readiness login log.in sign.?(in|up) (forgot|reset).password
  webhook callback unsubscribe robots favicon well.known public`);
/** Peers share it, and nothing breaks without it. */
export const IDIOM =
  anyOf(`log logs logger logging console print[a-z]* debug trace[a-z]* tracing span instrument metrics? timed? cached?
  api swagger openapi schema operation doc summary description tags? name produces consumes response override deprecated suppress allow inline
  transaction(al)? paginat[a-z]+ json body urlencoded multipart upload compress[a-z]*`);

/** Names of calls that declare a route, and of annotations that declare a handler, by what they declare. */
export const DECLARES = {
  route:
    oneOf(`(http|map)?(get|post|put|patch|delete|del|head|options|all|any|match)(mapping)? (api_|re_)?(route|path) url resource
    requestmapping handle(func)? websocket api_view action`),
  command: oneOf("(slash_?|add_?)?command"),
  resolver: oneOf("(query|mutation|subscription)(mapping)? resolver"),
  handler: oneOf(
    "register[a-z_]* (shared_)?task receiver (event|message)pattern subscribemessage [a-z_]*(handler|listener)",
  ),
};
export const READS = anyOf("get head options query");

/** It only carries guards, as `UseGuards(A, B)` does. */
export const CARRIER =
  oneOf(`use useguards with middleware (route_)?layer wrap from_fn[a-z_]* depends security method_decorator
  permission_classes addendpointfilter (before|prepend_before)_(action|filter)`);
/** It applies what it is given to a whole router, class or application. */
export const APPLIES = anyOf(
  "use middlewares? before dependencies depends group router blueprint layer wrap mount app.guard global authori[sz]e.resource",
);

/** The name or type of a parameter that a handler is given. */
export const REQUEST = anyOf("req request res response writer gin echo fiber ctx context socket");
/** The name of a class whose public methods are all handlers. */
export const CONTROLLER = /(Controller|Resolver|Resource|ViewSet|Handlers?|Commands|Endpoints?|Hub|^Query|^Mutation)$/;
