title: Tags that are unknown at plan time turn up in tags_all during apply
canonical: hashicorp/terraform-provider-aws#19583
providers: aws
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: aws_*
    attribute: tags_all
    violation: element_appeared
fixed_in:
  provider: 5.0.0
  unconfirmed: true # Not checked against the changelog.
workaround: |
  Taking `default_tags` out of the provider block worked for one reporter.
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
