title: Helm's status text is planned as the description of a release that has none
canonical: hashicorp/terraform-provider-helm#1641
providers: helm
unconfirmed: true
match:
  - class: invalid_plan
    resource: helm_release
    attribute: description
    violation: not_computed
affects: {provider: ">= 3.0.0-0"}
fixed_in:
  provider: 3.0.2
workaround: |
  Set `description` on the release.
examples:
  match:
    - |
      Provider "helm" planned an invalid value for helm_release.a.description:
      planned value cty.StringVal("Upgrade complete") for a non-computed attribute.
  no_match:
    - |
      Provider "helm" planned an invalid value for helm_release.a.description:
      planned value cty.NullVal(cty.String) does not match config value cty.StringVal("web").
sources:
  - https://github.com/hashicorp/terraform-provider-helm/issues/1641
  - https://github.com/hashicorp/terraform-provider-helm/pull/1648
