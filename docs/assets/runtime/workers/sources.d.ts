// builder/bundle.mjs bundles a file of this folder, and gives its code as text.
declare module "worker:*" {
  const code: string;
  export default code;
}
