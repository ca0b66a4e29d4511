title: devel is planned as null when version is set too
canonical: hashicorp/terraform-provider-helm#1654
providers: helm
unconfirmed: true
match:
  - class: invalid_plan
    resource: helm_release
    attribute: devel
    violation: config_mismatch
affects: {provider: ">= 3.0.0-0"}
fixed_in:
  provider: 3.0.2
examples:
  match:
    - |
      Provider "helm" planned an invalid value for helm_release.a.devel:
      planned value cty.NullVal(cty.Bool) does not match config value cty.True.
  no_match:
    - |
      + provider registry.terraform.io/hashicorp/helm v2.17.0
      Provider "helm" planned an invalid value for helm_release.a.devel:
      planned value cty.NullVal(cty.Bool) does not match config value cty.True.
sources:
  - https://github.com/hashicorp/terraform-provider-helm/issues/1654
  - https://github.com/hashicorp/terraform-provider-helm/pull/1656
