title: S3 turns expired_object_delete_marker off when days or date is set too
canonical: hashicorp/terraform-provider-aws#41277
providers: aws
unconfirmed: true
match:
  - class: inconsistent_result
    resource: aws_s3_bucket_lifecycle_configuration
    attribute: rule.expiration.expired_object_delete_marker
    violation: value_changed
    was: '^true$'
affects: {provider: ">= 5.86.0"}
workaround: |
  If the same `expiration` block sets `days` or `date`, remove `expired_object_delete_marker` or set it to `false`.
examples:
  match:
    - |
      When applying changes to aws_s3_bucket_lifecycle_configuration.a, provider "aws" produced an unexpected new value:
      .rule[0].expiration[0].expired_object_delete_marker: was cty.True, but now cty.False.
  no_match:
    - |
      When applying changes to aws_s3_bucket_lifecycle_configuration.a, provider "aws" produced an unexpected new value:
      .rule[0].expiration[0].expired_object_delete_marker: was null, but now cty.False.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/41277
  - https://github.com/hashicorp/terraform-provider-aws/issues/45047
  - https://github.com/hashicorp/terraform-provider-aws/issues/44378
  - https://github.com/hashicorp/terraform-provider-aws/pull/41462
