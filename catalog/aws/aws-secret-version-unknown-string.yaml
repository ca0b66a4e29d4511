title: A secret version with an unknown secret_string is planned as an update and then replaced
canonical: hashicorp/terraform-provider-aws#47907
providers: aws
match:
  - class: inconsistent_final_plan
    resource: aws_secretsmanager_secret_version
    violation: action_changed
    change: [Update to DeleteThenCreate, Update to CreateThenDelete]
affects: {provider: ">= 6.45.0"}
fixed_in:
  provider: 6.50.0 # From another project's summary of the release notes.
workaround: |
  If you cannot upgrade yet, pin the provider to 6.44.0.
examples:
  match:
    - |
      When expanding the plan for aws_secretsmanager_secret_version.a to include new values learned so far during apply,
      provider "aws" changed the planned action from Update to DeleteThenCreate.
    - |
      When expanding the plan for aws_secretsmanager_secret_version.a to include new values learned so far during apply,
      provider "aws" changed the planned action from Update to CreateThenDelete.
  no_match:
    - |
      + provider registry.terraform.io/hashicorp/aws v6.44.0
      When expanding the plan for aws_secretsmanager_secret_version.a to include new values learned so far during apply,
      provider "aws" changed the planned action from Update to DeleteThenCreate.
    # The update is called off, and nothing is replaced.
    - |
      When expanding the plan for aws_secretsmanager_secret_version.a to include new values learned so far during apply,
      provider "aws" changed the planned action from Update to NoOp.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/47907
  - https://github.com/hashicorp/terraform-provider-aws/issues/48085
  - https://github.com/hashicorp/terraform-provider-aws/pull/48318
  - https://github.com/lgallard/terraform-aws-secrets-manager/pull/180
