title: A serverless cache's key id comes back as the key's ARN
canonical: hashicorp/terraform-provider-aws#37143
providers: aws
unconfirmed: true
match:
  - class: inconsistent_result
    resource: aws_elasticache_serverless_cache
    attribute: kms_key_id
    relation: reference_form
examples:
  match:
    - |
      When applying changes to aws_elasticache_serverless_cache.a, provider "aws" produced an unexpected new value:
      .kms_key_id: was cty.StringVal("1234abcd-12ab-34cd-56ef-1234567890ab"), but now cty.StringVal("arn:aws:kms:eu-west-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab").
  no_match:
    - |
      When applying changes to aws_elasticache_serverless_cache.a, provider "aws" produced an unexpected new value:
      .kms_key_id: was cty.StringVal("1234abcd-12ab-34cd-56ef-1234567890ab"), but now null.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/37143
  - https://github.com/hashicorp/terraform-provider-aws/issues/39146
