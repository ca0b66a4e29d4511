title: A function's package is rebuilt between plan and apply, which changes its hash
canonical: hashicorp/terraform-provider-aws#17884
providers: aws
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: [aws_lambda_function, aws_lambda_layer_version]
    attribute: source_code_hash
    violation: value_changed
examples:
  match:
    - |
      When expanding the plan for aws_lambda_function.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .source_code_hash:
      was cty.StringVal("bWFkZQ=="), but now cty.StringVal("YWdhaW4=").
  no_match:
    - |
      When expanding the plan for aws_lambda_function.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .last_modified:
      was known, but now unknown.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/17884
  - https://github.com/hashicorp/terraform-provider-aws/issues/41139
  - https://github.com/hashicorp/terraform-provider-aws/issues/31642
  - https://github.com/hashicorp/terraform-provider-aws/issues/22807
  - https://github.com/hashicorp/terraform-provider-aws/issues/43826
