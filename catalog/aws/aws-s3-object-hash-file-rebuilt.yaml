title: An uploaded file is rebuilt between plan and apply, which changes its hash
canonical: hashicorp/terraform-provider-aws#9575
providers: aws
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: [aws_s3_object, aws_s3_bucket_object]
    attribute: [etag, source_hash]
    violation: value_changed
examples:
  match:
    - |
      When expanding the plan for aws_s3_object.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .etag:
      was cty.StringVal("0a1b2c"), but now cty.StringVal("f9e8d7").
  no_match:
    - |
      When expanding the plan for aws_s3_object.a to include new values learned so far during apply,
      provider "aws" produced an invalid new value for .version_id:
      was known, but now unknown.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/9575
  - https://github.com/hashicorp/terraform-provider-aws/issues/36749
