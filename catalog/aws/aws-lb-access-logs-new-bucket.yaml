title: A load balancer's log bucket is empty in the plan when the same apply creates it
canonical: hashicorp/terraform-provider-aws#16674
providers: aws
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: [aws_lb, aws_alb]
    attribute: access_logs.bucket
    violation: value_changed
    was: '^$'
workaround: |
  Create the bucket first, or apply twice.
examples:
  match:
    - |
      When expanding the plan for aws_lb.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .access_logs[0].bucket:
      was cty.StringVal(""), but now cty.StringVal("logs").
  no_match:
    - |
      When expanding the plan for aws_lb.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .access_logs[0].bucket:
      was cty.StringVal("old"), but now cty.StringVal("logs").
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/16674
  - https://github.com/hashicorp/terraform-provider-aws/issues/25558
  - https://github.com/hashicorp/terraform-provider-aws/issues/42173
