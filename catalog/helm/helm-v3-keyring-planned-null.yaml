title: A configured keyring is planned as null
canonical: hashicorp/terraform-provider-helm#1695
providers: helm
unconfirmed: true
match:
  - class: invalid_plan
    resource: helm_release
    attribute: keyring
    violation: config_mismatch
affects: {provider: ">= 3.0.0-0"}
# The workaround is read from the code, which still has the bug in 3.1.2.
workaround: |
  Leave `keyring` out unless you also set `verify = true`.
examples:
  match:
    - |
      Provider "helm" planned an invalid value for helm_release.a.keyring:
      planned value cty.NullVal(cty.String) does not match config value cty.StringVal("keys.gpg").
  no_match:
    - |
      Provider "helm" planned an invalid value for helm_release.a.chart:
      planned value cty.NullVal(cty.String) does not match config value cty.StringVal("web").
sources:
  - https://github.com/hashicorp/terraform-provider-helm/issues/1695
  - https://github.com/hashicorp/terraform-provider-helm/issues/1694
  - https://github.com/hashicorp/terraform-provider-helm/pull/1714
  - https://github.com/hashicorp/terraform-provider-helm/blob/v3.1.2/helm/resource_helm_release.go
