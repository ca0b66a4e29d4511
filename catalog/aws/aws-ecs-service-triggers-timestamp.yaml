title: timestamp() in an ECS service's triggers differs between plan and apply
canonical: hashicorp/terraform-provider-aws#28070
providers: aws
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: aws_ecs_service
    attribute: triggers
    relation: time_moved
  - class: inconsistent_final_plan
    resource: aws_ecs_service
    attribute: triggers
    config: function.timestamp
workaround: |
  Use `plantimestamp()` in place of `timestamp()`. It needs Terraform 1.5 or later.
examples:
  match:
    - |
      When expanding the plan for aws_ecs_service.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .triggers["deploy"]:
      was cty.StringVal("2024-05-01T09:00:00Z"), but now cty.StringVal("2024-05-02T10:30:00Z").
  no_match:
    - |
      When expanding the plan for aws_ecs_service.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .triggers["deploy"]:
      was cty.StringVal("blue"), but now cty.StringVal("green").
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/28070
  - https://github.com/hashicorp/terraform-provider-aws/issues/35410
  - https://github.com/hashicorp/terraform-provider-aws/pull/35433
