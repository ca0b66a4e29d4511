-- What the build with schema 3 stored of seven issues, with its catalog cut to two signatures.
INSERT INTO public.installations (id, state, state_at, next_write_at, next_import_at, limited_until, strikes) VALUES
	(1001, 'active', '-infinity', '2026-12-25 14:39:41.396483+00', '2026-12-25 14:39:40.116448+00', '-infinity', 0);

INSERT INTO public.repositories (id, installation_id, full_name, private, archived, watched_since, heard_at) VALUES
	(1002, 1001, 'hashicorp/terraform-provider-google', false, false, '2026-12-25 14:39:40.001664+00', '2026-12-25 14:39:39+00');

INSERT INTO public.actions (id, installation_id, repository_id, number, kind, detail, cause, started_at, outcome, error) OVERRIDING SYSTEM VALUE VALUES
	(1, 1001, 1002, 21838, 'post_comment', '<!-- dejaplan -->
Thanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).

It is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.

**Workaround**

If you cannot change the provider''s version yet, go back to Terraform 0.13 for now.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery VSJLBHE4XKUV3EDHO4LN5BZIHO', '2026-12-25 14:39:40.142621+00', 'done', ''),
	(2, 1001, 1002, 21838, 'add_labels', 'inconsistent-plan, fix-released, possible-duplicate', 'issues.opened, delivery VSJLBHE4XKUV3EDHO4LN5BZIHO', '2026-12-25 14:39:40.154899+00', 'done', ''),
	(3, 1001, 1002, 21839, 'add_labels', 'inconsistent-plan', 'issues.opened, delivery HOPHVA665XWCPE4LWYJXRTF7JQ', '2026-12-25 14:39:40.642684+00', 'done', ''),
	(4, 1001, 1002, 21840, 'post_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent result after apply for `message_retention_duration` on `google_pubsub_topic`, and looks like the same problem as #21839.

You can subscribe to #21839 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery 3BTS7BEHG4U5BQBZOBXKMLSTKH', '2026-12-25 14:39:40.856858+00', 'done', ''),
	(5, 1001, 1002, 21840, 'add_labels', 'inconsistent-plan, possible-duplicate', 'issues.opened, delivery 3BTS7BEHG4U5BQBZOBXKMLSTKH', '2026-12-25 14:39:40.862123+00', 'done', ''),
	(6, 1001, 1002, 21841, 'post_comment', '<!-- dejaplan -->
Thanks for the report. This looks like the return of an earlier bug: **Large numeric ids come back rounded** (#7945).

That bug was fixed in `google` provider 3.51.1, and you are on `3.60.0`. This may be a regression, or a new bug with the same message, so it needs a maintainer''s look.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery CDVZQBBB26IF7EGND47FG77MUJ', '2026-12-25 14:39:41.069436+00', 'done', ''),
	(7, 1001, 1002, 21841, 'add_labels', 'inconsistent-plan, possible-regression', 'issues.opened, delivery CDVZQBBB26IF7EGND47FG77MUJ', '2026-12-25 14:39:41.075792+00', 'done', ''),
	(8, 1001, 1002, 21841, 'edit_comment', '<!-- dejaplan -->
An earlier note here no longer applies to this report. Please disregard it.', 'issue_comment.created, delivery GKCBKWB5AMN67EBB7AMQVETV5G', '2026-12-25 14:39:41.390034+00', 'done', ''),
	(9, 1001, 1002, 21841, 'remove_label', 'possible-regression', 'issue_comment.created, delivery GKCBKWB5AMN67EBB7AMQVETV5G', '2026-12-25 14:39:41.392742+00', 'done', ''),
	(10, 1001, 1002, 21841, 'react', 'comment 1015', 'issue_comment.created, delivery GKCBKWB5AMN67EBB7AMQVETV5G', '2026-12-25 14:39:41.395441+00', 'done', '');

INSERT INTO public.catalog_revisions (revision, in_force_at) VALUES
	('79e58d3d98849c5d', '2026-12-25 14:39:39.956911+00');

INSERT INTO public.catalog_source (repository, tree, problem, files, base, only_row) VALUES
	('', '', '', '[]', '[]', true);

INSERT INTO public.issues (repository_id, number, github_id, author, title, body, created_at, updated_at, closed_at, close_reason, locked, labels, heard_at, labels_at, seen_filed, gone, withheld, withheld_by, approved, commanded) VALUES
	(1002, 21841, 1013, 'reporter', 'It fails', 'Terraform v0.14.3
+ provider registry.terraform.io/hashicorp/google v3.60.0

Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-25 14:39:41+00', '2026-12-25 14:39:41+00', NULL, '', false, '{inconsistent-plan}', '2026-12-25 14:39:41.379485+00', '2026-12-25 14:39:41.404351+00', true, false, '', '', '', true),
	(1002, 3937, 1003, 'reporter', 'A main thread', '', '2025-12-25 14:39:38+00', '2025-12-25 14:39:38+00', NULL, '', false, '{}', '-infinity', '-infinity', false, false, '', '', '', false),
	(1002, 4951, 1004, 'reporter', 'A main thread', '', '2025-12-25 14:39:38+00', '2025-12-25 14:39:38+00', NULL, '', false, '{}', '-infinity', '-infinity', false, false, '', '', '', false),
	(1002, 10164, 1006, 'reporter', 'A main thread', '', '2025-12-25 14:39:38+00', '2025-12-25 14:39:38+00', NULL, '', false, '{}', '-infinity', '-infinity', false, false, '', '', '', false),
	(1002, 21837, 1007, 'reporter', 'A main thread', '', '2025-12-25 14:39:38+00', '2026-12-25 14:39:38+00', NULL, '', false, '{}', '-infinity', '-infinity', false, false, '', '', '', false),
	(1002, 7945, 1005, 'reporter', 'A main thread', '', '2025-12-25 14:39:38+00', '2025-12-25 14:39:38+00', NULL, '', false, '{}', '2026-12-25 14:39:40.126933+00', '-infinity', false, false, '', '', '', false),
	(1002, 21842, 1016, 'reporter', 'It fails', 'Provider produced inconsistent final plan, see the picture', '2026-12-25 14:39:41+00', '2026-12-25 14:39:41+00', NULL, '', false, '{}', '-infinity', '-infinity', true, false, '', '', '', false),
	(1002, 21840, 1011, 'reporter', 'It fails', 'Error: Provider produced inconsistent result after apply

When applying changes to google_pubsub_topic.main, provider "provider[\"registry.terraform.io/hashicorp/google\"]" produced an unexpected new value: .message_retention_duration: was cty.StringVal("24h"), but now cty.StringVal("86400s").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-25 14:39:40+00', '2026-12-25 14:39:40+00', NULL, '', false, '{inconsistent-plan,possible-duplicate}', '2026-12-25 14:39:40.84919+00', '2026-12-25 14:39:40.877289+00', true, false, '', '', '', false),
	(1002, 21838, 1008, 'reporter', 'It fails', 'Terraform v0.14.3
+ provider registry.terraform.io/hashicorp/google v3.50.0

Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-25 14:39:39+00', '2026-12-25 14:39:40+00', NULL, '', false, '{inconsistent-plan,fix-released,possible-duplicate}', '-infinity', '2026-12-25 14:39:40.172349+00', true, false, '', '', '', false),
	(1002, 21839, 1010, 'reporter', 'It fails', 'Error: Provider produced inconsistent result after apply

When applying changes to google_pubsub_topic.main, provider "provider[\"registry.terraform.io/hashicorp/google\"]" produced an unexpected new value: .message_retention_duration: was cty.StringVal("24h"), but now cty.StringVal("86400s").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-25 14:39:40+00', '2026-12-25 14:39:40+00', NULL, '', false, '{inconsistent-plan}', '2026-12-25 14:39:40.635248+00', '2026-12-25 14:39:40.650678+00', true, false, '', '', '', false),
	(1002, 21843, 1017, 'reporter', 'It fails', 'Docs please', '2026-12-25 14:39:41+00', '2026-12-25 14:39:41+00', NULL, '', false, '{}', '-infinity', '-infinity', true, false, '', '', '', false),
	(1002, 21844, 1018, 'reporter', 'It fails', 'Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_forwarding_rule.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .network: was cty.StringVal("projects/p/global/networks/core"), but now cty.StringVal("https://www.googleapis.com/compute/v1/projects/p/global/networks/core").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
Error: Provider produced inconsistent final plan

When expanding the plan for google_dns_managed_zone.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .private_visibility_config[0].networks: planned set element cty.ObjectVal(map[string]cty.Value{"network_url":cty.StringVal("projects/p/global/networks/core")}) does not correlate with any element in actual.

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-25 14:39:42+00', '2026-12-25 14:39:42+00', NULL, '', false, '{}', '-infinity', '-infinity', true, false, 'all', '', '', false);

INSERT INTO public.corrections (repository_id, number, wrong, signature, duplicate_of, ignored, by_maintainer, comment_id) VALUES
	(1002, 21841, true, '', 0, false, true, 1015);

INSERT INTO public.decisions (repository_id, number, verdict, signature, duplicate_of, profile, record, influence, text_digest, held, catalog_revision, parser_version, decided_at) VALUES
	(1002, 21838, 'fixed', 'google-large-number-precision', 7945, '{"cli": "0.14.3", "verdict": "fixed", "symptoms": [{"class": "inconsistent_final_plan", "family": "google", "version": "3.50.0", "relation": "number_precision", "resource": "google_compute_url_map", "attribute": "map_id", "violation": "value_changed"}], "signature": "google-large-number-precision"}', '{"cli": {"name": "terraform", "version": "0.14.3"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21838, "comment": "<!-- dejaplan -->\nThanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).\n\nIt is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.\n\n**Workaround**\n\nIf you cannot change the provider''s version yet, go back to Terraform 0.13 for now.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches google-large-number-precision: provider is google; class is inconsistent_final_plan; resource is google_compute_url_map; relation is number_precision; old value is of the form ^-?\\d{16,}$; terraform version is 0.14.3", "provider 3.50.0 lacks the fix"], "related": [], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#7945", "mentioned": false, "providers": {"google": "3.50.0"}, "signature": "google-large-number-precision", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "number_precision", "attribute": "map_id", "diagnosis": {"cause": "The number passed through a floating-point type and was rounded.", "remedy": "Keep it exact: decode JSON with UseNumber, and use an Int64 or Number attribute, or a string for an id."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_compute_url_map"}], "duplicate_of": 7945, "other_errors": []}', '\xa85ca90526c7f5a9e52ae93eb2ae86eecab2260d6a0fae1cee0963ff9d83f8ed', '\x13ad1376eeaa2bdcee6ea8ac754c4bc1750934d6f58f717f6fe1224b2fba1d12', '', '79e58d3d98849c5d', 1, '2026-12-25 14:39:40.297372+00'),
	(1002, 7945, 'none', NULL, NULL, '{"verdict": "none"}', '{"cli": null, "repo": "hashicorp/terraform-provider-google", "labels": [], "number": 7945, "comment": null, "reasons": ["the text shows no consistency error, and no signature matches"], "related": [], "verdict": "none", "canonical": null, "mentioned": false, "providers": {}, "signature": null, "diagnostics": [], "duplicate_of": null, "other_errors": []}', '\xf75967d0346c0b73402621e9bc6b7eb25071b969e7a46d3085f33bb8b45af22c', '\xac0f183c36211df238862f24e63463790ad19c10fe07d390d9febad20e97b0cf', '', '79e58d3d98849c5d', 1, '2026-12-25 14:39:40.139889+00'),
	(1002, 21839, 'new', NULL, NULL, '{"verdict": "new", "symptoms": [{"class": "inconsistent_result", "family": "google", "relation": "same_time", "resource": "google_pubsub_topic", "attribute": "message_retention_duration", "violation": "value_changed"}]}', '{"cli": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan"], "number": 21839, "comment": null, "reasons": ["no signature matches"], "related": [], "verdict": "new", "canonical": null, "mentioned": false, "providers": {}, "signature": null, "diagnostics": [{"class": "inconsistent_result", "provider": "google", "relation": "same_time", "attribute": "message_retention_duration", "diagnosis": {"cause": "The API spells the same time or duration differently.", "remedy": "Give the attribute a custom type with semantic equality (in SDKv2, a DiffSuppressFunc) for times, such as timetypes.RFC3339."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_pubsub_topic"}], "duplicate_of": null, "other_errors": []}', '\x2cc9a2116709662d639c7e924766f5c0a8ea8ae5a012866ab2c746cf39acf95b', '\x7c33b47c9e4072d45972bf9d8028ad7f197e372a0b57c116a11467a121967899', '', '79e58d3d98849c5d', 1, '2026-12-25 14:39:40.637062+00'),
	(1002, 21840, 'new', NULL, 21839, '{"verdict": "new", "symptoms": [{"class": "inconsistent_result", "family": "google", "relation": "same_time", "resource": "google_pubsub_topic", "attribute": "message_retention_duration", "violation": "value_changed"}]}', '{"cli": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "possible-duplicate"], "number": 21840, "comment": "<!-- dejaplan -->\nThanks for the report. It shows an inconsistent result after apply for `message_retention_duration` on `google_pubsub_topic`, and looks like the same problem as #21839.\n\nYou can subscribe to #21839 for news, and add anything there that it does not cover yet.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "like #21839: same resource, same attribute, same violation, values differ in the same way, within two weeks"], "related": [], "verdict": "new", "canonical": null, "mentioned": false, "providers": {}, "signature": null, "diagnostics": [{"class": "inconsistent_result", "provider": "google", "relation": "same_time", "attribute": "message_retention_duration", "diagnosis": {"cause": "The API spells the same time or duration differently.", "remedy": "Give the attribute a custom type with semantic equality (in SDKv2, a DiffSuppressFunc) for times, such as timetypes.RFC3339."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_pubsub_topic"}], "duplicate_of": 21839, "other_errors": []}', '\x379a1f60f8560f66767cd9f2525c286230f732f3007183286cf903a9dabba5c5', '\x7c33b47c9e4072d45972bf9d8028ad7f197e372a0b57c116a11467a121967899', '', '79e58d3d98849c5d', 1, '2026-12-25 14:39:40.851536+00'),
	(1002, 21842, 'none', NULL, NULL, '{"verdict": "none"}', '{"cli": null, "repo": "hashicorp/terraform-provider-google", "labels": [], "number": 21842, "comment": null, "reasons": ["the text names the error but does not show it"], "related": [], "verdict": "none", "canonical": null, "mentioned": true, "providers": {}, "signature": null, "diagnostics": [], "duplicate_of": null, "other_errors": []}', '\xe7b9d4ba9e422280461477381dfab7c6c87de8d229fb1d5f949e127339b9d327', '\x0b6acf15ecc77002e0b41c892c0003efc62ee2ba6238cdaec5314242fc69fad8', '', '79e58d3d98849c5d', 1, '2026-12-25 14:39:41.577697+00'),
	(1002, 21841, 'new', NULL, NULL, '{"cli": "0.14.3", "verdict": "new", "symptoms": [{"class": "inconsistent_final_plan", "family": "google", "version": "3.60.0", "relation": "number_precision", "resource": "google_compute_url_map", "attribute": "map_id", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "0.14.3"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan"], "number": 21841, "comment": null, "reasons": ["someone said that the bot was wrong about this issue"], "related": [21838], "verdict": "new", "canonical": null, "mentioned": false, "providers": {"google": "3.60.0"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "number_precision", "attribute": "map_id", "diagnosis": {"cause": "The number passed through a floating-point type and was rounded.", "remedy": "Keep it exact: decode JSON with UseNumber, and use an Int64 or Number attribute, or a string for an id."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_compute_url_map"}], "duplicate_of": null, "other_errors": []}', '\xb63d23deaab93bee8ea0a3722d02f180e5b082194c42703c223806d1f5e0ee1d', '\x2cd1d65c493e2090bba1c2392390feca27212d0448904847ebaf3a6a567f9f57', '', '79e58d3d98849c5d', 1, '2026-12-25 14:39:41.489105+00'),
	(1002, 21843, 'none', NULL, NULL, '{"verdict": "none"}', '{"cli": null, "repo": "hashicorp/terraform-provider-google", "labels": [], "number": 21843, "comment": null, "reasons": ["the text shows no consistency error, and no signature matches"], "related": [], "verdict": "none", "canonical": null, "mentioned": false, "providers": {}, "signature": null, "diagnostics": [], "duplicate_of": null, "other_errors": []}', '\xd81c52659c8404dc156d13e6dec0ca909833e7adb6c9b4d38bfb0cd3709978d9', '\xfb43c1c2e2a3b255e7eccb8651b1770aa894c8b66a1533830fa0ebb8c4716a93', '', '79e58d3d98849c5d', 1, '2026-12-25 14:39:41.79991+00'),
	(1002, 21844, 'known', 'google-network-self-link-form', 21837, '{"verdict": "known", "symptoms": [{"class": "inconsistent_final_plan", "family": "google", "relation": "reference_form", "resource": "google_compute_forwarding_rule", "attribute": "network", "violation": "value_changed"}, {"class": "inconsistent_final_plan", "family": "google", "resource": "google_dns_managed_zone", "attribute": "private_visibility_config.networks", "follow_on": true, "violation": "set_mismatch"}], "signature": "google-network-self-link-form"}', '{"cli": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "known-issue", "possible-duplicate"], "number": 21844, "comment": "<!-- dejaplan -->\nThanks for the report. This looks like a known bug: **A network''s name or short path turns into its self link during apply** (#21837).\n\n**Workaround**\n\nDo not take the network from another resource''s `network` attribute, which changes its spelling once that resource exists.\nPass the same variable to both resources, or read the network from a `google_compute_network` data source.\n\nYou can subscribe to #21837 for news, and add anything there that it does not cover yet.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches google-network-self-link-form: provider is google; class is inconsistent_final_plan; resource is google_compute_forwarding_rule; relation is reference_form; new value is of the form ^https://.+/global/networks/[^/]+$", "no fix is known", "google_dns_managed_zone.private_visibility_config.… set_mismatch is explained: it holds the same value as google_compute_forwarding_rule.network value_changed"], "related": [21838, 21841], "verdict": "known", "canonical": "hashicorp/terraform-provider-google#21837", "mentioned": false, "providers": {}, "signature": "google-network-self-link-form", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "reference_form", "attribute": "network", "diagnosis": {"cause": "The API answers with another form of the same reference (name, path, URL or ARN) than it was given.", "remedy": "Give the attribute a custom type with semantic equality (in SDKv2, a DiffSuppressFunc) that compares what the forms refer to, and keep the configured form in state."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_compute_forwarding_rule"}, {"class": "inconsistent_final_plan", "provider": "google", "relation": null, "attribute": "private_visibility_config.networks", "diagnosis": {"cause": "An attribute inside a set element changed, which makes it another element.", "remedy": "Find the attribute that is defaulted or normalised and keep its planned value, or use a list or map."}, "follow_on": false, "violation": "set_mismatch", "resource_type": "google_dns_managed_zone"}], "duplicate_of": 21837, "other_errors": []}', '\x38c2a17797ca16caebc8a16b51d9b3611765379302a5b917d770e28ba9a27478', '\x7e98191bb18947ead3f790e2bdb303e78f5dc558acdd841045c7e3b813e326e3', 'approval', '79e58d3d98849c5d', 1, '2026-12-25 14:39:42.310606+00');

INSERT INTO public.deliveries (guid, event, received_at, payload) VALUES
	('VSJLBHE4XKUV3EDHO4LN5BZIHO', 'issues', '2026-12-25 14:39:39.982799+00', NULL),
	('IDQNEKLPWRIGVART7V2U2LEILP', 'issue_comment', '2026-12-25 14:39:40.149274+00', NULL);

INSERT INTO public.feedback (id, repository_id, number, verdict, signature, duplicate_of, judgement, missed, source, author, explicit, said_at) OVERRIDING SYSTEM VALUE VALUES
	(1, 1002, 21841, 'regression', 'google-large-number-precision', 0, 'disagreement', '', '/dejaplan wrong', 'maintainer', true, '2026-12-25 14:39:41+00');

INSERT INTO public.imports (repository_id, step, next_page, issues, reached, problem, finished_at) VALUES
	(1002, 1, NULL, 6, '2026-12-25 14:39:39+00', '', '2026-12-25 14:39:40.15688+00');

INSERT INTO public.issue_keys (repository_id, key, created_at, number) VALUES
	(1002, 'attribute|google|map_id', '2026-12-25 14:39:39+00', 21838),
	(1002, 'exact|google_compute_url_map|map_id|value_changed', '2026-12-25 14:39:39+00', 21838),
	(1002, 'resource|google_compute_url_map', '2026-12-25 14:39:39+00', 21838),
	(1002, 'service|google_compute|inconsistent_final_plan|value_changed', '2026-12-25 14:39:39+00', 21838),
	(1002, 'signature|google-large-number-precision|fixed', '2026-12-25 14:39:39+00', 21838),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|number_precision', '2026-12-25 14:39:39+00', 21838),
	(1002, 'attribute|google|message_retention_duration', '2026-12-25 14:39:40+00', 21839),
	(1002, 'exact|google_pubsub_topic|message_retention_duration|value_changed', '2026-12-25 14:39:40+00', 21839),
	(1002, 'resource|google_pubsub_topic', '2026-12-25 14:39:40+00', 21839),
	(1002, 'service|google_pubsub|inconsistent_result|value_changed', '2026-12-25 14:39:40+00', 21839),
	(1002, 'violation|google|inconsistent_result|value_changed|same_time', '2026-12-25 14:39:40+00', 21839),
	(1002, 'attribute|google|message_retention_duration', '2026-12-25 14:39:40+00', 21840),
	(1002, 'exact|google_pubsub_topic|message_retention_duration|value_changed', '2026-12-25 14:39:40+00', 21840),
	(1002, 'resource|google_pubsub_topic', '2026-12-25 14:39:40+00', 21840),
	(1002, 'service|google_pubsub|inconsistent_result|value_changed', '2026-12-25 14:39:40+00', 21840),
	(1002, 'violation|google|inconsistent_result|value_changed|same_time', '2026-12-25 14:39:40+00', 21840),
	(1002, 'attribute|google|map_id', '2026-12-25 14:39:41+00', 21841),
	(1002, 'exact|google_compute_url_map|map_id|value_changed', '2026-12-25 14:39:41+00', 21841),
	(1002, 'resource|google_compute_url_map', '2026-12-25 14:39:41+00', 21841),
	(1002, 'service|google_compute|inconsistent_final_plan|value_changed', '2026-12-25 14:39:41+00', 21841),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|number_precision', '2026-12-25 14:39:41+00', 21841),
	(1002, 'attribute|google|network', '2026-12-25 14:39:42+00', 21844),
	(1002, 'exact|google_compute_forwarding_rule|network|value_changed', '2026-12-25 14:39:42+00', 21844),
	(1002, 'exact|google_dns_managed_zone|private_visibility_config.networks|set_mismatch', '2026-12-25 14:39:42+00', 21844),
	(1002, 'resource|google_compute_forwarding_rule', '2026-12-25 14:39:42+00', 21844),
	(1002, 'service|google_compute|inconsistent_final_plan|value_changed', '2026-12-25 14:39:42+00', 21844),
	(1002, 'signature|google-network-self-link-form|known', '2026-12-25 14:39:42+00', 21844),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|reference_form', '2026-12-25 14:39:42+00', 21844);

INSERT INTO public.labels (repository_id, number, name, state) VALUES
	(1002, 21838, 'inconsistent-plan', 'ours'),
	(1002, 21838, 'fix-released', 'ours'),
	(1002, 21838, 'possible-duplicate', 'ours'),
	(1002, 21839, 'inconsistent-plan', 'ours'),
	(1002, 21840, 'inconsistent-plan', 'ours'),
	(1002, 21840, 'possible-duplicate', 'ours'),
	(1002, 21841, 'inconsistent-plan', 'ours');

INSERT INTO public.orders (comment_id, repository_id, number, author, said_at, commands, react, answer) VALUES
	(1015, 1002, 21841, 'maintainer', '2026-12-25 14:39:41+00', NULL, false, '');

INSERT INTO public.replies (repository_id, number, comment_id, body, unanswered, unsure_until, overruled) VALUES
	(1002, 21838, 1009, '<!-- dejaplan -->
Thanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).

It is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.

**Workaround**

If you cannot change the provider''s version yet, go back to Terraform 0.13 for now.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, '2026-12-25 14:39:40.440673+00', false),
	(1002, 21840, 1012, '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent result after apply for `message_retention_duration` on `google_pubsub_topic`, and looks like the same problem as #21839.

You can subscribe to #21839 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, '2026-12-25 14:39:41.155241+00', false),
	(1002, 21841, 1014, '<!-- dejaplan -->
An earlier note here no longer applies to this report. Please disregard it.', 0, '2026-12-25 14:39:41.368145+00', false);

INSERT INTO public.repository_labels (repository_id, name) VALUES
	(1002, 'inconsistent-plan'),
	(1002, 'fix-released'),
	(1002, 'possible-duplicate'),
	(1002, 'possible-regression');

INSERT INTO public.settings (repository_id, source, problem, broken, read_at, pushed_at) VALUES
	(1002, 'mode: approve', '', false, '2026-12-25 14:39:42.039+00', '2026-12-25 14:39:42.037026+00');

INSERT INTO public.signatures (revision, id, title, canonical, path, source) VALUES
	('79e58d3d98849c5d', 'google-large-number-precision', 'Large numeric ids come back rounded', 'hashicorp/terraform-provider-google#7945', 'google/google-large-number-precision.yaml', 'title: Large numeric ids come back rounded
canonical: hashicorp/terraform-provider-google#7945
providers: [google, google-beta]
match:
  - class: inconsistent_final_plan
    resource: google_*
    relation: number_precision
    was: ''^-?\d{16,}$'' # A whole number too long for a float, not a fraction.
affects:
  terraform: ">= 0.14.0-alpha"
fixed_in:
  provider: 3.51.1
workaround: |
  If you cannot change the provider''s version yet, go back to Terraform 0.13 for now.
examples:
  match:
    - |
      When expanding the plan for google_compute_target_https_proxy.web to include new values learned so far during apply,
      provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .proxy_id:
      was cty.NumberIntVal(7.123456789012345678e+18), but now cty.NumberIntVal(7.123456789012346e+18).
  no_match:
    # Another id, not a rounded one.
    - |
      When expanding the plan for google_compute_url_map.web to include new values learned so far during apply,
      provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id:
      was cty.NumberIntVal(7.123456789012345678e+18), but now cty.NumberIntVal(2.5550123e+18).
    - |
      When expanding the plan for google_compute_autoscaler.web to include new values learned so far during apply,
      provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .target:
      was cty.MustParseNumberVal("0.1"), but now cty.MustParseNumberVal("0.10000000149011612").
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/7945
  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG_v3.md
'),
	('79e58d3d98849c5d', 'google-network-self-link-form', 'A network''s name or short path turns into its self link during apply', 'hashicorp/terraform-provider-google#21837', 'google/google-network-self-link-form.yaml', 'title: A network''s name or short path turns into its self link during apply
canonical: hashicorp/terraform-provider-google#21837
providers: [google, google-beta]
unconfirmed: true
match:
  - class: inconsistent_final_plan
    resource: google_*
    relation: reference_form
    now: ''^https://.+/global/networks/[^/]+$''
workaround: |
  Do not take the network from another resource''s `network` attribute, which changes its spelling once that resource exists.
  Pass the same variable to both resources, or read the network from a `google_compute_network` data source.
examples:
  match:
    - |
      When expanding the plan for google_compute_network_endpoint_group.edge to include new values learned so far during apply,
      provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .network: was cty.StringVal("shop"),
      but now cty.StringVal("https://www.googleapis.com/compute/v1/projects/demo/global/networks/shop").
    - |
      When expanding the plan for google_compute_route.out to include new values learned so far during apply,
      provider "registry.terraform.io/hashicorp/google-beta" produced an invalid new value for .network:
      was cty.StringVal("projects/demo/global/networks/shop"),
      but now cty.StringVal("https://www.googleapis.com/compute/beta/projects/demo/global/networks/shop").
  no_match:
    # Another network.
    - |
      When expanding the plan for google_compute_route.out to include new values learned so far during apply,
      provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .network: was cty.StringVal("shop"),
      but now cty.StringVal("https://www.googleapis.com/compute/v1/projects/demo/global/networks/old-shop").
sources:
  - https://github.com/hashicorp/terraform-provider-google/issues/21837
');

SELECT pg_catalog.setval('public.actions_id_seq', 10, true);

SELECT pg_catalog.setval('public.feedback_id_seq', 1, true);
