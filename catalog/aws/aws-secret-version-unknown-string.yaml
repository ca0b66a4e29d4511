title: A secret version with an unknown secret_string is planned as an update and then replaced
canonical: hashicorp/terraform-provider-aws#47907
providers: aws
match:
  - class: inconsistent_final_plan
    resource: aws_secretsmanager_secret_version
    violation: action_changed
    change: 'Update to *'
affects: {provider: ">= 6.45.0"}
workaround: |
  Pin the provider to 6.44.0.
examples:
  match:
    - |
      When expanding the plan for aws_secretsmanager_secret_version.a to include new values learned so far during apply,
      provider "aws" changed the planned action from Update to DeleteThenCreate.
  no_match:
    - |
      + provider registry.terraform.io/hashicorp/aws v6.44.0
      When expanding the plan for aws_secretsmanager_secret_version.a to include new values learned so far during apply,
      provider "aws" changed the planned action from Update to DeleteThenCreate.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/47907
  - https://github.com/hashicorp/terraform-provider-aws/issues/48085
  - https://github.com/hashicorp/terraform-provider-aws/pull/48318
