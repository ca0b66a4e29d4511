title: Kubernetes respells a quantity in a manifest
canonical: hashicorp/terraform-provider-kubernetes#2508
providers: kubernetes
unconfirmed: true
match:
  - class: inconsistent_result
    resource: kubernetes_manifest
    attribute: object.*
    relation: same_quantity
examples:
  match:
    - |
      When applying changes to kubernetes_manifest.a, provider "kubernetes" produced an unexpected new value:
      .object.spec.hard["cpu"]: was cty.StringVal("2000m"), but now cty.StringVal("2").
  no_match:
    - |
      When applying changes to kubernetes_manifest.a, provider "kubernetes" produced an unexpected new value:
      .object.spec.hard["cpu"]: was cty.StringVal("500m"), but now cty.StringVal("2").
sources:
  - https://github.com/hashicorp/terraform-provider-kubernetes/issues/2508
  - https://github.com/hashicorp/terraform-provider-kubernetes/issues/1572
