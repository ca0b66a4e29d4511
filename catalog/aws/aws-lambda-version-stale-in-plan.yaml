title: The plan holds a function's previous version, and apply sees the new one
canonical: hashicorp/terraform-provider-aws#14267
providers: aws
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: aws_lambda_alias
    attribute: function_version
    relation: counter
  - class: inconsistent_final_plan
    resource: [aws_lambda_permission, aws_lambda_provisioned_concurrency_config]
    attribute: qualifier
    relation: counter
workaround: |
  Apply again. It can take several tries.
examples:
  match:
    - |
      When expanding the plan for aws_lambda_alias.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .function_version:
      was cty.StringVal("41"), but now cty.StringVal("42").
  no_match:
    - |
      When expanding the plan for aws_lambda_alias.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .function_version:
      was cty.StringVal("$LATEST"), but now cty.StringVal("42").
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/14267
