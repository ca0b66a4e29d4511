title: Kubernetes never returns a Secret's stringData
canonical: hashicorp/terraform-provider-kubernetes#1684
providers: kubernetes
unconfirmed: true
match:
  - class: inconsistent_result
    resource: kubernetes_manifest
    attribute: object.stringData
    violation: became_null
examples:
  match:
    - |
      When applying changes to kubernetes_manifest.a, provider "kubernetes" produced an unexpected new value:
      .object.stringData: was cty.MapVal(map[string]cty.Value{"team":cty.StringVal("web")}), but now null.
  no_match:
    - |
      When applying changes to kubernetes_manifest.a, provider "kubernetes" produced an unexpected new value:
      .object.data: was cty.MapVal(map[string]cty.Value{"team":cty.StringVal("web")}), but now null.
sources:
  - https://github.com/hashicorp/terraform-provider-kubernetes/issues/1684
  - https://github.com/hashicorp/terraform-provider-kubernetes/issues/2367
  - https://github.com/hashicorp/terraform-provider-kubernetes/issues/2184
