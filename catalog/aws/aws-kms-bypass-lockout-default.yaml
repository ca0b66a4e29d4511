title: The default of bypass_policy_lockout_safety_check is planned and then lost
canonical: hashicorp/terraform-provider-aws#34902
providers: aws
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: [aws_kms_key_policy, aws_kms_*key]
    attribute: bypass_policy_lockout_safety_check
    violation: became_null
workaround: |
  Add `bypass_policy_lockout_safety_check` to `ignore_changes` in the resource's `lifecycle` block. Running apply again has also worked.
examples:
  match:
    - |
      When expanding the plan for aws_kms_key_policy.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .bypass_policy_lockout_safety_check:
      was cty.False, but now null.
  no_match:
    - |
      When expanding the plan for aws_kms_key_policy.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .policy:
      was cty.StringVal("{}"), but now cty.StringVal("{\"Id\":\"a\"}").
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/34902
  - https://github.com/hashicorp/terraform-provider-aws/issues/20490
  - https://github.com/hashicorp/terraform-provider-aws/issues/20958
