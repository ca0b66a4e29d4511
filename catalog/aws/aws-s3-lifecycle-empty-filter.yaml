title: A lifecycle rule loses a filter that holds only an empty prefix
canonical: hashicorp/terraform-provider-aws#41268
providers: aws
unconfirmed: true
match:
  - class: inconsistent_result
    resource: aws_s3_bucket_lifecycle_configuration
    attribute: rule.filter
    violation: length_changed
    change: 1 to 0
affects: {provider: ">= 5.86.0"}
fixed_in:
  provider: 5.86.1
examples:
  match:
    - |
      When applying changes to aws_s3_bucket_lifecycle_configuration.a, provider "aws" produced an unexpected new value:
      .rule[1].filter: block count changed from 1 to 0.
  no_match:
    - |
      When applying changes to aws_s3_bucket_lifecycle_configuration.a, provider "aws" produced an unexpected new value:
      .rule[1].filter: block count changed from 0 to 1.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/41268
  - https://github.com/hashicorp/terraform-provider-aws/issues/41310
  - https://github.com/hashicorp/terraform-provider-aws/issues/41278
  - https://github.com/hashicorp/terraform-provider-aws/issues/41329
  - https://github.com/hashicorp/terraform-provider-aws/pull/41296
  - https://github.com/dfds/infrastructure-modules/pull/1717
