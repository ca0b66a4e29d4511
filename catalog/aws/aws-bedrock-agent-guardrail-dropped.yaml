title: Updating an agent drops its guardrail
canonical: hashicorp/terraform-provider-aws#40015
providers: aws
unconfirmed: true
match:
  - class: inconsistent_result
    resource: aws_bedrockagent_agent
    attribute: guardrail_configuration
    violation: became_null
examples:
  match:
    - |
      When applying changes to aws_bedrockagent_agent.a, provider "aws" produced an unexpected new value:
      .guardrail_configuration: was cty.ListVal([]cty.Value{cty.ObjectVal(map[string]cty.Value{"guardrail_version":cty.StringVal("1")})}), but now null.
  no_match:
    - |
      When applying changes to aws_bedrockagent_agent.a, provider "aws" produced an unexpected new value:
      .description: was cty.StringVal("help"), but now null.
sources:
  - https://github.com/hashicorp/terraform-provider-aws/issues/40015
  - https://github.com/hashicorp/terraform-provider-aws/pull/48681
