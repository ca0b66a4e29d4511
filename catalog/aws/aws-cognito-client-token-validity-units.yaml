title: A user pool client keeps token_validity_units that the configuration leaves out
canonical: hashicorp/terraform-provider-aws#30433
providers: aws
unconfirmed: true
match:
  - class: inconsistent_result
    resource: [aws_cognito_user_pool_client, aws_cognito_managed_user_pool_client]
    attribute: token_validity_units
    violation: length_changed
    change: 0 to 1
workaround: |
  Add a `token_validity_units` block with the units that the client has now, which `aws cognito-idp describe-user-pool-client` shows.
  Do not copy the units from an example: different units change how long your tokens last.
examples:
  match:
    - |
      When applying changes to aws_cognito_user_pool_client.a, provider "aws" produced an unexpected new value:
      .token_validity_units: block count changed from 0 to 1.
  no_match:
    - |
      When applying changes to aws_cognito_user_pool_client.a, provider "aws" produced an unexpected new value:
      .token_validity_units: block count changed from 1 to 0.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/30433
  - https://github.com/hashicorp/terraform-provider-aws/issues/30392
  - https://github.com/hashicorp/terraform-provider-aws/issues/30903
  - https://github.com/hashicorp/terraform-provider-aws/issues/34285
  - https://github.com/hashicorp/terraform-provider-aws/pull/30662
