title: An Auto Scaling group's availability_zones become unknown during apply
canonical: hashicorp/terraform-provider-aws#10297
providers: aws
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: aws_autoscaling_group
    attribute: availability_zones
    violation: became_unknown
workaround: |
  If the group sets both `availability_zones` and `vpc_zone_identifier`, keep only `vpc_zone_identifier`. Otherwise, apply a second time.
examples:
  match:
    - |
      When expanding the plan for aws_autoscaling_group.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .availability_zones:
      was known, but now unknown.
  no_match:
    - |
      When expanding the plan for aws_autoscaling_group.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .vpc_zone_identifier:
      was known, but now unknown.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/10297
  - https://github.com/hashicorp/terraform-provider-aws/issues/9622
  - https://github.com/hashicorp/terraform-provider-aws/issues/10107
  - https://github.com/hashicorp/terraform-provider-aws/issues/11639
  - https://github.com/hashicorp/terraform-provider-aws/issues/1376
