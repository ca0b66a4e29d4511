title: AWS fills in a harness's runtime fields, which were planned as null
canonical: hashicorp/terraform-provider-aws#48159
providers: aws
unconfirmed: true
match:
  - class: inconsistent_result
    resource: aws_bedrockagentcore_harness
    attribute: environment.agentcore_runtime_environment.*
    violation: became_set
fixed_in:
  provider: 6.61.0
  unconfirmed: true # The fix is merged, but only a user names the release.
examples:
  match:
    - |
      When applying changes to aws_bedrockagentcore_harness.a, provider "aws" produced an unexpected new value:
      .environment[0].agentcore_runtime_environment[0].agent_runtime_id: was null, but now cty.StringVal("runtime").
  no_match:
    - |
      When applying changes to aws_bedrockagentcore_harness.a, provider "aws" produced an unexpected new value:
      .environment[0].agentcore_runtime_environment[0].agent_runtime_id: was cty.StringVal("runtime"), but now null.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/48159
  - https://github.com/hashicorp/terraform-provider-aws/issues/49404
  - https://github.com/hashicorp/terraform-provider-aws/issues/50056
  - https://github.com/hashicorp/terraform-provider-aws/pull/48815
