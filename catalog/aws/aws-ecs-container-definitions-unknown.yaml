title: Unknown container_definitions are planned as an empty string
canonical: hashicorp/terraform-provider-aws#38461
providers: aws
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: aws_ecs_task_definition
    attribute: container_definitions
    violation: value_changed
    was: '^$'
affects: {provider: ">= 5.59.0"}
fixed_in:
  provider: 5.60.0
workaround: |
  Apply a second time.
examples:
  match:
    - |
      When expanding the plan for aws_ecs_task_definition.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .container_definitions:
      was cty.StringVal(""), but now cty.StringVal("[{\"name\":\"web\"}]").
  no_match:
    - |
      When expanding the plan for aws_ecs_task_definition.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .container_definitions:
      was cty.StringVal("[{\"cpu\":1}]"), but now cty.StringVal("[{\"cpu\":2}]").
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/38461
  - https://github.com/hashicorp/terraform-provider-aws/issues/38466
  - https://github.com/hashicorp/terraform-provider-aws/issues/38506
  - https://github.com/hashicorp/terraform-provider-aws/issues/38564
  - https://github.com/hashicorp/terraform-provider-aws/pull/38471
