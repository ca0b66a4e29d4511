title: A policy id from a data source is null in a distribution's plan
canonical: hashicorp/terraform-provider-aws#29234
providers: aws
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: aws_cloudfront_distribution
    attribute: ['*_cache_behavior.cache_policy_id', '*_cache_behavior.origin_request_policy_id']
    violation: became_set
examples:
  match:
    - |
      When expanding the plan for aws_cloudfront_distribution.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .default_cache_behavior[0].origin_request_policy_id:
      was null, but now cty.StringVal("policy").
  no_match:
    - |
      When expanding the plan for aws_cloudfront_distribution.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .default_cache_behavior[0].origin_request_policy_id:
      was cty.StringVal("one"), but now cty.StringVal("other").
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/29234
  - https://github.com/hashicorp/terraform-provider-aws/issues/42095
  - https://github.com/hashicorp/terraform-provider-aws/pull/47118
