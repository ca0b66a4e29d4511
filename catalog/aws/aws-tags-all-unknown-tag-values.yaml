title: Tags that are unknown at plan time turn up in tags_all during apply
canonical: hashicorp/terraform-provider-aws#19583
providers: aws
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: aws_*
    attribute: tags_all
    violation: element_appeared
# No fixed_in: 5.0.0 allowed computed tags, but the error is still reported on 5.x and 6.x.
workaround: |
  One reporter got past this by taking `default_tags` out of the provider block.
  If you try that, first copy those tags into each resource's own `tags`. Otherwise the next apply removes them from everything that this provider manages.
examples:
  match:
    - |
      When expanding the plan for aws_vpc.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .tags_all:
      new element "Team" has appeared.
  no_match:
    - |
      When applying changes to aws_vpc.a, provider "aws" produced an unexpected new value:
      .tags_all: new element "Team" has appeared.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/19583
  - https://github.com/hashicorp/terraform-provider-aws/issues/21821
  - https://github.com/hashicorp/terraform-provider-aws/issues/28474
  - https://github.com/hashicorp/terraform-provider-aws/issues/25803
  - https://github.com/hashicorp/terraform-provider-aws/issues/42122
  - https://github.com/hashicorp/terraform-provider-aws/issues/22943
  - https://github.com/hashicorp/terraform-provider-aws/pull/30793
  - https://github.com/hashicorp/terraform-provider-aws/issues/24434
  - https://github.com/hashicorp/terraform-provider-aws/issues/43448
  - https://github.com/hashicorp/terraform-provider-aws/issues/42492
