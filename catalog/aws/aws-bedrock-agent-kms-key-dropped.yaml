title: Updating an agent drops its encryption key
canonical: hashicorp/terraform-provider-aws#39548
providers: aws
unconfirmed: true
match:
  - class: inconsistent_result
    resource: aws_bedrockagent_agent
    attribute: customer_encryption_key_arn
    violation: became_null
fixed_in:
  provider: 5.70.0
examples:
  match:
    - |
      When applying changes to aws_bedrockagent_agent.a, provider "aws" produced an unexpected new value:
      .customer_encryption_key_arn: was cty.StringVal("arn:aws:kms:eu-west-1:111122223333:key/k"), but now null.
  no_match:
    - |
      When applying changes to aws_bedrockagent_agent.a, provider "aws" produced an unexpected new value:
      .description: was cty.StringVal("help"), but now null.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/39548
  - https://github.com/hashicorp/terraform-provider-aws/pull/39565
