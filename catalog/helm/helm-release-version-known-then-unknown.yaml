title: A release's chart version becomes unknown during apply
canonical: hashicorp/terraform-provider-helm#476
providers: helm
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: helm_release
    attribute: version
    violation: became_unknown
workaround: |
  Apply a second time.
examples:
  match:
    - |
      When expanding the plan for helm_release.a to include new values learned so far during apply,
      provider "helm" produced an invalid new value for .version:
      was known, but now unknown.
  no_match:
    - |
      When expanding the plan for helm_release.a to include new values learned so far during apply,
      provider "helm" produced an invalid new value for .version:
      was cty.StringVal("1.2.0"), but now cty.StringVal("1.4.7").
sources:
  - https://github.com/hashicorp/terraform-provider-helm/issues/476
  - https://github.com/hashicorp/terraform-provider-helm/issues/454
  - https://github.com/hashicorp/terraform-provider-helm/issues/830
