title: A planned rule of a web ACL matches none in the final plan
canonical: hashicorp/terraform-provider-aws#23992
providers: aws
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: aws_wafv2_web_acl
    attribute: rule
    violation: set_mismatch
# No fixed_in: maintainers ask for both upgrades, and the lower pair is only the oldest that one user tried.
workaround: |
  Use provider 4.67.0 or later with Terraform 1.4.2 or later. Provider 5.8.0 with Terraform 1.5.3 is the safer pair.
examples:
  match:
    - |
      When expanding the plan for aws_wafv2_web_acl.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .rule:
      planned set element cty.ObjectVal(map[string]cty.Value{"name":cty.StringVal("limit")}) does not correlate with any element in actual.
  no_match:
    - |
      When applying changes to aws_wafv2_web_acl.a, provider "aws" produced an unexpected new value:
      .rule: planned set element cty.ObjectVal(map[string]cty.Value{"name":cty.StringVal("limit")}) does not correlate with any element in actual.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/23992
  - https://github.com/hashicorp/terraform-provider-aws/issues/28483
  - https://github.com/hashicorp/terraform-provider-aws/issues/29977
  - https://github.com/hashicorp/terraform-provider-aws/issues/35699
  - https://github.com/hashicorp/terraform-provider-aws/issues/27273
  - https://github.com/hashicorp/terraform-provider-aws/issues/30858
  - https://github.com/hashicorp/terraform-provider-aws/issues/28191
