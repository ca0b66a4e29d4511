title: Updating an OpenSearch Serverless policy changes a policy_version that was planned to stay
canonical: hashicorp/terraform-provider-aws#39527
providers: aws
match:
  - class: inconsistent_result
    resource: [aws_opensearchserverless_security_policy, aws_opensearchserverless_lifecycle_policy]
    attribute: policy_version
    violation: value_changed
fixed_in:
  provider: 5.70.0
examples:
  match:
    - |
      When applying changes to aws_opensearchserverless_lifecycle_policy.a, provider "aws" produced an unexpected new value:
      .policy_version: was cty.StringVal("b2xk"), but now cty.StringVal("bmV3ZXI=").
  no_match:
    - |
      When applying changes to aws_opensearchserverless_security_policy.a, provider "aws" produced an unexpected new value:
      .policy: was cty.StringVal("[]"), but now cty.StringVal("[{}]").
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/39527
  - https://github.com/hashicorp/terraform-provider-aws/pull/39528
