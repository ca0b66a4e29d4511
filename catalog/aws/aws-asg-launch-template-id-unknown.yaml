title: Moving a group to a launch template gives its id as the word "unknown"
canonical: hashicorp/terraform-provider-aws#39119
providers: aws
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: aws_autoscaling_group
    attribute: [launch_template.id, launch_template.name]
    now: '^unknown$'
affects: {provider: "> 4.67.0"}
workaround: |
  Apply a second time. Provider 4.67.0 does not have the bug.
examples:
  match:
    - |
      When expanding the plan for aws_autoscaling_group.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .launch_template[0].id:
      was null, but now cty.StringVal("unknown").
  no_match:
    - |
      When expanding the plan for aws_autoscaling_group.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .launch_template[0].id:
      was cty.StringVal("lt-0a"), but now cty.StringVal("lt-9f").
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/39119
