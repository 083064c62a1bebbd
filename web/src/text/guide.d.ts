declare module "*.md" {
  const guide: { html: string; headings: { id: string; text: string }[] };
  export default guide;
}
