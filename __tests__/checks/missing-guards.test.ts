import { expect, test } from "vitest";
import { checkOf } from "../support/context.ts";

/**
 * A file of three peers and a newcomer. In `handler`, NAME is each one's own, and what stands between « and » is the
 * guard. `instead` takes the guard's place in the newcomer.
 */
async function leadsOf({ path, handler, file = "…", instead = "", name = "purge", others = {}, added = {} }) {
  const named = (one) => handler.replaceAll("NAME", one);
  const peers = ["list", "show", "save"].map((one) => named(one).replace(/[«»]/g, ""));
  const text = (...more) => `${file.replace("…", () => [...peers, ...more].join("\n"))}\n`;
  const after = text(
    named(name)
      .replace(/«[^»]*»/, () => instead)
      .replace(/«[^»]*»/, ""),
  );
  const { result } = await checkOf({ [path]: text(), ...others }, { [path]: after, ...added });
  return result.leads.filter(({ kind }) => kind === "missing-guard");
}

const FORMS = {
  flask: { path: "a.py", handler: '@admin.post("/NAME")\n«@staff_only\n»def NAME():\n    return 1\n' },
  django: { path: "views.py", handler: "«@login_required\n»def NAME(request):\n    return 1\n" },
  djangoCheck: {
    path: "views.py",
    handler: "def NAME(request):\n«    if not request.user.is_staff:\n        raise PermissionDenied\n»    return 1\n",
  },
  djangoUrls: {
    path: "urls.py",
    file: "urlpatterns = [\n…\n]",
    handler: '    path("NAME/", «login_required(»views.NAME«)», name="NAME"),',
  },
  djangoClass: { path: "views.py", handler: "class ViewNAME(«LoginRequiredMixin, »View):\n    model = NAME\n" },
  fastapi: {
    path: "a.py",
    handler: '@router.get("/NAME")\ndef NAME(id: int«, user=Depends(require_admin)»):\n    return 1\n',
  },
  fastapiList: {
    path: "a.py",
    handler: '@router.get("/NAME"«, dependencies=[Depends(verify_token)]»)\ndef NAME():\n    return 1\n',
  },
  ninja: { path: "a.py", handler: '@api.get("/NAME"«, auth=True»)\ndef NAME():\n    return 1\n' },
  aspnetQuery: {
    path: "A.cs",
    file: '[Authorize(Policy = "View")]\nclass A {\n…\n}',
    handler: '«  [Authorize(Roles = "Admin")]\n»  [HttpPost("query/NAME")]\n  public int NAME() { return 1; }',
  },
  click: { path: "a.py", handler: "«@cli.command()\n»def NAME():\n    run()\n" },
  express: { path: "a.js", handler: 'router.post("/NAME", json, «requireAdmin, »(req, res) => res.send(1));' },
  fastify: { path: "a.js", handler: 'app.get("/NAME", «{ preHandler: [app.authenticate] }, »NAME);' },
  wrapped: { path: "a.ts", handler: "export const NAME = «withAuth(»async (req, res) => {\n  res.send(1);\n}«)»;" },
  graphql: {
    path: "a.js",
    file: "export const resolvers = { Mutation: {\n…\n} };",
    handler: '  NAME(_, args, ctx) {\n«    checkAccess(ctx, "NAME");\n»    return 1;\n  },',
  },
  plain: { path: "a.ts", handler: "export async function NAME(id) {\n«  await requireAdmin();\n»  return id;\n}" },
  nest: {
    path: "a.ts",
    file: "@Controller()\nexport class A {\n…\n}",
    handler: '  @Post("NAME")\n«  @UseGuards(AdminGuard)\n»  NAME() {\n    return 1;\n  }',
  },
  spring: {
    path: "A.java",
    file: "class A {\n…\n}",
    handler:
      '«  @PreAuthorize("hasRole(\'ADMIN\')")\n»  @PostMapping("/NAME")\n  public int NAME() {\n    return 1;\n  }',
  },
  springKotlin: {
    path: "A.kt",
    file: "class A {\n…\n}",
    handler: '  @PostMapping("/NAME")\n«  @Secured("ADMIN")\n»  fun NAME(): Int {\n    return 1\n  }',
  },
  aspnet: {
    path: "A.cs",
    file: "[Authorize]\nclass A {\n…\n}",
    handler: '  [HttpPost("NAME")]\n«  [Authorize(Roles = "Admin")]\n»  public int NAME() {\n    return 1;\n  }',
  },
  minimal: { path: "A.cs", handler: 'app.MapGet("/NAME", NAME)«.RequireAuthorization()»;' },
  laravel: {
    path: "web.php",
    file: "<?php\n…",
    handler: "Route::post('/NAME', [A::class, 'NAME'])«->middleware('auth')»;",
  },
  laravelAction: {
    path: "A.php",
    file: "<?php\nclass AController {\n…\n}",
    handler: "  public function NAME($post) {\n«    $this->authorize('NAME', $post);\n»    return 1;\n  }",
  },
  rails: {
    path: "a.rb",
    file: "class AController < B\n…\nend",
    handler: "  def NAME\n«    authorize @post\n»    head :ok\n  end",
  },
  railsOnly: {
    path: "a.rb",
    file: "class AController < B\n  before_action :require_admin, only: %i[list show save]\n…\nend",
    handler: "  def NAME\n    head :ok\n  end",
  },
  gin: {
    path: "a.go",
    file: "package a\nfunc routes(r *gin.Engine) {\n…\n}",
    handler: '\tr.POST("/NAME", «AuthRequired(), »NAME)',
  },
  chi: {
    path: "a.go",
    file: "package a\nfunc routes(r chi.Router) {\n…\n}",
    handler: '\tr«.With(adminOnly)».Post("/NAME", NAME)',
  },
  goCheck: {
    path: "a.go",
    file: "package a\n…",
    handler:
      "func (s *Server) NAME(w http.ResponseWriter, r *http.Request) {\n«\tif !s.isAdmin(r) {\n\t\treturn\n\t}\n»\tw.Write(nil)\n}",
  },
  actix: { path: "a.rs", handler: '#[post("/NAME")]\nasync fn NAME(«_admin: AdminUser, »db: Db) -> R {\n    ok()\n}' },
  axum: {
    path: "a.rs",
    file: "fn routes() -> Router {\n    Router::new()\n…\n}",
    handler: '        .route("/NAME", post(NAME)«.layer(from_fn(require_auth))»)',
  },
  ktor: {
    path: "a.kt",
    file: "fun Route.admin() {\n…\n}",
    handler: '    post("/NAME") {\n«        call.requireAdmin()\n»        call.respond(1)\n    }',
  },
  ktorGroup: {
    path: "a.kt",
    file: "fun Route.admin() {\n…\n}",
    handler: '«    authenticate("a") {\n»    post("/admin/NAME") {\n        call.respond(1)\n    }«\n    }»',
  },
};

test.each([
  ["flask", "is the only one of 4 routes in this file without `staff_only`", ' @admin.post("/purge")\n+@staff_only\n'],
  ["django", "`login_required`", "+@login_required\n def purge"],
  ["djangoCheck", "`not request.user.is_staff`", "+        raise PermissionDenied\n"],
  ["djangoUrls", "`login_required`"],
  ["djangoClass", "`LoginRequiredMixin`"],
  ["fastapi", "`require_admin`"],
  ["fastapiList", "`verify_token`"],
  ["ninja", "`auth`"],
  ["aspnetQuery", "`Authorize`", "+  [Authorize(Roles"],
  ["click", "registered with `cli.command`", "+@cli.command()\n"],
  ["express", "`requireAdmin`", '+router.post("/purge", json, requireAdmin, (req'],
  ["fastify", "`app.authenticate`", "{ preHandler: [app.authenticate] }, purge"],
  ["graphql", "`checkAccess`"],
  ["plain", "4 entry points", "+  await requireAdmin();\n"],
  ["wrapped", "`withAuth`"],
  ["nest", "`AdminGuard`", "+  @UseGuards(AdminGuard)\n"],
  ["spring", "`PreAuthorize`", "')\")\n   @PostMapping"],
  ["springKotlin", "`Secured`", '+  @Secured("ADMIN")\n'],
  ["aspnet", "`Authorize`", '+  [Authorize(Roles = "Admin")]\n'],
  ["minimal", "`RequireAuthorization`", "purge).RequireAuthorization();"],
  ["laravel", "`auth`", "'purge'])->middleware('auth');"],
  ["laravelAction", "`$this->authorize`"],
  ["rails", "4 actions in this file without `authorize`", "+    authorize @post\n"],
  ["railsOnly", "`require_admin`"],
  ["gin", "`AuthRequired`", '"/purge", AuthRequired(), purge'],
  ["chi", "`adminOnly`"],
  ["goCheck", "`s.isAdmin`", "+\tif !s.isAdmin(r) {\n"],
  ["actix", "`AdminUser`"],
  ["axum", "`require_auth`"],
  ["ktor", "`call.requireAdmin`", "+        call.requireAdmin()\n"],
  ["ktorGroup", "`/admin` routes in this file without `authenticate`"],
])("a newcomer lacks its peers' habit: %s", async (form, message, patch) => {
  const leads = await leadsOf(FORMS[form]);
  expect(leads.map((lead) => [lead.message, lead.patch])).toEqual([
    [expect.stringContaining(message), patch && expect.stringContaining(patch)],
  ]);
});

test.each([
  ["it has the guard", "flask", { instead: "@staff_only\n" }],
  ["it has another", "flask", { instead: "@requires_role('x')\n" }],
  ["it has an alias", "express", { file: "const gate2 = requireAdmin;\n…", instead: "gate2, " }],
  ["the router has it", "express", { file: "router.use(requireAdmin);\n…" }],
  ["the router has its like", "express", { file: "router.use(adminOnly);\n…" }],
  ["its mount has it", "express", { path: "users.js", others: { "app.js": 'app.use("/u", requireAdmin, users);\n' } }],
  ["a hook has it", "flask", { file: "@admin.before_request\n@staff_only\ndef gate():\n    pass\n…" }],
  [
    "the router depends on it",
    "fastapi",
    { file: "router = APIRouter(\n    dependencies=[Depends(require_admin)]\n)\n…" },
  ],
  ["the class has it", "nest", { file: "@UseGuards(AdminGuard)\nexport class A {\n…\n}" }],
  ["the class has it", "spring", { file: "@PreAuthorize(\"hasRole('ADMIN')\")\nclass A {\n…\n}" }],
  [
    "the constructor has it",
    "laravelAction",
    {
      file: "<?php\nclass AController {\n  function __construct() {\n    $this->authorizeResource(Post::class);\n  }\n…\n}",
    },
  ],
  ["the group has it", "gin", { file: "package a\nfunc routes(r *gin.Engine) {\n\tr.Use(AuthRequired())\n…\n}" }],
  [
    "a layer has it",
    "axum",
    { file: "fn routes() -> Router {\n    Router::new()\n…\n        .route_layer(from_fn(require_auth))\n}" },
  ],
  ["its route has it", "django", { others: { "urls.py": 'urlpatterns = [path("p", login_required(views.purge))]\n' } }],
  ["it opts out", "aspnet", { instead: "  [AllowAnonymous]\n" }],
  ["it opts out", "nest", { instead: "  @Public()\n" }],
  ["it opts out", "rails", { instead: "    skip_authorization\n" }],
  [
    "its class has a rule for reading",
    "aspnet",
    { file: '[Authorize(Policy = "View")]\nclass A {\n…\n}', handler: FORMS.aspnet.handler.replace("Post", "Get") },
  ],
  ["the habit is a transaction", "express", { handler: 'router.post("/NAME", «transaction(), »NAME);' }],
  ["it must be open", "express", { name: "healthz" }],
  ["it is private", "django", { name: "_purge" }],
  ["it is a helper", "django", { added: { "b.py": "from views import purge\n\nx = purge(request)\n" } }],
  ["it is a helper", "click", { others: { "b.py": "from a import purge\n" } }],
  [
    "the habit is logging",
    "ktor",
    { handler: '    post("/NAME") {\n«        log.info("auth")\n»        call.respond(1)\n    }' },
  ],
  [
    "the habit is a local",
    "django",
    { handler: "def NAME(request):\n«    user = get_auth_user(request)\n»    return 1\n" },
  ],
])("no lead when %s: %s", async (_, form, twist) => {
  expect(await leadsOf({ ...FORMS[form], ...twist })).toEqual([]);
});
