// Knows by their paths the files that exist to hold secrets, such as `.env` or a private key.

const SECRET_PATHS = [
  // .env, .env.production, .env-local, prod.env, .envrc
  /(^|\/)\.env(rc)?([._-][^/]*)?$|\.env$|(^|\/)\.(flaskenv|dev\.vars)$/,
  // Private keys and their stores.
  /\.(pem|key|p8|pk8|p12|pfx|ppk|jks|jceks|keystore|keytab|kdbx|ovpn)$/,
  /(^|\/)(id_(rsa|dsa|ecdsa|ed25519)([_-][\w-]*)?|ssh_host_\w+_key|secring\.gpg)$/,
  // Logins of package managers, git and databases.
  /(^|\/)(\.(npmrc|pypirc|netrc|git-credentials|pgpass|my\.cnf|htpasswd|dockercfg|vault-token|s3cfg|boto)|_netrc)$/,
  /(^|\/)\.(aws|gem|cargo)\/credentials(\.toml)?$/,
  // Cloud credentials and state.
  /(^|\/)(\.docker\/config\.json|\.kube\/config|\.azure\/accesstokens\.json|kubeconfig)$|\.kubeconfig$/,
  /(^|\/)(application_default_credentials|client_secrets?(_[^/]*)?|service[-_]?account([-_]?key)?)\.json$/,
  /(^|\/)\.?(credentials|secrets?)\.(json|ya?ml|toml|ini|properties|csv|(auto\.)?tfvars)$|(^|\/)\.secrets$/,
  /\.tfstate(\.backup)?$/,
];

const TEMPLATE = /(^|[._-])(example|sample|template|tmpl|tpl|dist|defaults|schema)([._-]|$)/;
const SOURCE = /\.([cm]?[jt]sx?|pyi?|go|rs|java|kt|rb|php|md)$/;

/** Whether a file exists to hold secrets, judged by its path alone. */
export function isSecretFile(path: string): boolean {
  const lower = path.toLowerCase();
  if (!SECRET_PATHS.some((pattern) => pattern.test(lower))) return false;
  const name = lower.slice(lower.lastIndexOf("/") + 1);
  return !SOURCE.test(name) && !(name.includes(".env") && TEMPLATE.test(name));
}
