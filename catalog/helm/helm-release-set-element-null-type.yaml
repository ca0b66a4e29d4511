title: After a provider upgrade, a set block matches none in the final plan
canonical: hashicorp/terraform-provider-helm#711
providers: helm
unconfirmed: true
muted: true # Only a null `type` tells this from other mismatches in `set`, and `was` cannot test for that.
match:
  - class: inconsistent_final_plan
    resource: helm_release
    attribute: set
    violation: set_mismatch
exclude: {planned_unknown: true}
workaround: |
  Apply a second time.
examples:
  match:
    - |
      When expanding the plan for helm_release.a to include new values learned so far during apply,
      provider "helm" produced an invalid new value for .set:
      planned set element cty.ObjectVal(map[string]cty.Value{"name":cty.StringVal("replicas"), "type":cty.NullVal(cty.String)}) does not correlate with any element in actual.
  no_match:
    - |
      When expanding the plan for helm_release.a to include new values learned so far during apply,
      provider "helm" produced an invalid new value for .set:
      planned set element cty.ObjectVal(map[string]cty.Value{"value":cty.UnknownVal(cty.String)}) does not correlate with any element in actual.
sources:
  - https://github.com/hashicorp/terraform-provider-helm/issues/711
