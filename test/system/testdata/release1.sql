-- The rows of a database that the first release (commit 1f21c14, schema 8) wrote, from
-- pg_dump --data-only --inserts. release1.json has the same issues as GitHub showed them.
INSERT INTO public.installations VALUES
	(1001, 'active', '2026-12-29 05:05:52.252315+00', '2026-12-29 05:05:58.112007+00', '2026-12-29 05:05:52.277732+00', '-infinity', 0, 5000, 4936, '2026-12-29 06:05:52+00');
INSERT INTO public.repositories VALUES
	(1002, 1001, 'hashicorp/terraform-provider-google', false, false, '2026-12-29 05:05:52.260802+00', '2026-12-29 05:05:52.252315+00', 'main', NULL, '2026-12-29 05:05:52.252315+00');
INSERT INTO public.actions OVERRIDING SYSTEM VALUE VALUES
	(1, 1001, 1002, 21842, 'post_comment', '<!-- dejaplan -->
Thanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).

It is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.

**Workaround**

If you cannot change the provider''s version yet, go back to Terraform 0.13 for now.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery TAUTWUKYYTU4ASO2IQ35GJQRFE', '2026-12-29 05:05:52.593979+00', 'done', ''),
	(2, 1001, 1002, 21842, 'add_labels', 'inconsistent-plan, fix-released, possible-duplicate', 'issues.opened, delivery TAUTWUKYYTU4ASO2IQ35GJQRFE', '2026-12-29 05:05:52.602855+00', 'done', ''),
	(3, 1001, 1002, 21843, 'post_comment', '<!-- dejaplan -->
Thanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).

It is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.

**Workaround**

If you cannot change the provider''s version yet, go back to Terraform 0.13 for now.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery 6WFNFERRTZE2CZDMW6QBVRPAZJ', '2026-12-29 05:05:52.845065+00', 'done', ''),
	(4, 1001, 1002, 21843, 'add_labels', 'inconsistent-plan, fix-released, possible-duplicate', 'issues.opened, delivery 6WFNFERRTZE2CZDMW6QBVRPAZJ', '2026-12-29 05:05:52.850861+00', 'done', ''),
	(5, 1001, 1002, 21843, 'edit_comment', '<!-- dejaplan -->
An earlier note here no longer applies to this report. Please disregard it.', 'issue_comment.created, delivery 4BQRJHNUBSPEZB5WR2TBPZY2QL', '2026-12-29 05:05:53.107162+00', 'done', ''),
	(6, 1001, 1002, 21843, 'remove_label', 'fix-released', 'issue_comment.created, delivery 4BQRJHNUBSPEZB5WR2TBPZY2QL', '2026-12-29 05:05:53.109863+00', 'done', ''),
	(7, 1001, 1002, 21843, 'remove_label', 'possible-duplicate', 'issue_comment.created, delivery 4BQRJHNUBSPEZB5WR2TBPZY2QL', '2026-12-29 05:05:53.112784+00', 'done', ''),
	(8, 1001, 1002, 21843, 'react', 'comment 1016', 'issue_comment.created, delivery 4BQRJHNUBSPEZB5WR2TBPZY2QL', '2026-12-29 05:05:53.118071+00', 'done', ''),
	(9, 1001, 1002, 21844, 'post_comment', '<!-- dejaplan -->
Thanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).

It is fixed in `google` provider 3.51.1. You are on `3.0.0`, so **please upgrade to 3.51.1 or later**.

**Workaround**

If you cannot change the provider''s version yet, go back to Terraform 0.13 for now.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issue_comment.created, delivery 4OGSZ2CPH7L4BX2L5FJHMC33ES', '2026-12-29 05:05:53.832419+00', 'done', ''),
	(10, 1001, 1002, 21844, 'add_labels', 'fix-released, possible-duplicate', 'issue_comment.created, delivery 4OGSZ2CPH7L4BX2L5FJHMC33ES', '2026-12-29 05:05:53.835128+00', 'done', ''),
	(11, 1001, 1002, 21844, 'react', 'comment 1018', 'issue_comment.created, delivery 4OGSZ2CPH7L4BX2L5FJHMC33ES', '2026-12-29 05:05:53.836724+00', 'done', ''),
	(12, 1001, 1002, 21845, 'post_comment', '<!-- dejaplan -->
Thanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).

It is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.

**Workaround**

If you cannot change the provider''s version yet, go back to Terraform 0.13 for now.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery 3T5YSPQZG4LTN26E5KZ4WQLTZE', '2026-12-29 05:05:54.082948+00', 'done', ''),
	(13, 1001, 1002, 21845, 'add_labels', 'inconsistent-plan, fix-released, possible-duplicate', 'issues.opened, delivery 3T5YSPQZG4LTN26E5KZ4WQLTZE', '2026-12-29 05:05:54.085352+00', 'done', ''),
	(14, 1001, 1002, 21845, 'react', 'comment 1022', 'issue_comment.created, delivery XJY3T4MKM2BCYX34KAR4DZLUA6', '2026-12-29 05:05:54.339552+00', 'done', ''),
	(15, 1001, 1002, 21846, 'add_labels', 'inconsistent-plan', 'issues.opened, delivery TKXD5DMF2TYOJH3B5RNWV4PVJB', '2026-12-29 05:05:54.573723+00', 'done', ''),
	(16, 1001, 1002, 21847, 'post_comment', '<!-- dejaplan -->
Thanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).

It is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.

**Workaround**

If you cannot change the provider''s version yet, go back to Terraform 0.13 for now.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery HSCETAN4XNKBCVGJVZHA7YMOV2', '2026-12-29 05:05:54.827545+00', 'done', ''),
	(17, 1001, 1002, 21847, 'add_labels', 'inconsistent-plan, fix-released, possible-duplicate', 'issues.opened, delivery HSCETAN4XNKBCVGJVZHA7YMOV2', '2026-12-29 05:05:54.830786+00', 'done', ''),
	(18, 1001, 1002, 21847, 'edit_comment', '<!-- dejaplan -->
Thanks for the report. A maintainer has linked it to #21846. You can subscribe to #21846 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issue_comment.created, delivery CLFAT52GTIU6RHOTLJ42FB2SAX', '2026-12-29 05:05:55.096891+00', 'done', ''),
	(19, 1001, 1002, 21847, 'remove_label', 'fix-released', 'issue_comment.created, delivery CLFAT52GTIU6RHOTLJ42FB2SAX', '2026-12-29 05:05:55.09864+00', 'done', ''),
	(20, 1001, 1002, 21847, 'react', 'comment 1026', 'issue_comment.created, delivery CLFAT52GTIU6RHOTLJ42FB2SAX', '2026-12-29 05:05:55.100466+00', 'done', ''),
	(21, 1001, 1002, 21848, 'post_comment', '<!-- dejaplan -->
Thanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).

It is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.

**Workaround**

If you cannot change the provider''s version yet, go back to Terraform 0.13 for now.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery I6YMZ2SENITNNBAIYWVF7JZKYZ', '2026-12-29 05:05:55.339354+00', 'done', ''),
	(22, 1001, 1002, 21848, 'add_labels', 'inconsistent-plan, fix-released, possible-duplicate', 'issues.opened, delivery I6YMZ2SENITNNBAIYWVF7JZKYZ', '2026-12-29 05:05:55.343562+00', 'done', ''),
	(23, 1001, 1002, 21849, 'add_labels', 'inconsistent-plan, fix-released, possible-duplicate', 'issues.labeled, delivery ZQG5GEFOMZMDUQWFJFWVZM5ONV', '2026-12-29 05:05:55.620546+00', 'done', ''),
	(24, 1001, 1002, 21852, 'post_comment', '<!-- dejaplan -->
Thanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).

It is fixed in `google` provider 3.51.1. If you are on an earlier version, please upgrade. If you are on that version or later, please tell us, since the bug may be back. **Which version are you on?** The output of `terraform version` shows it.

**Workaround**

If you cannot change the provider''s version yet, go back to Terraform 0.13 for now.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery CV4EANJ35GX5CELTSL7RELRCHF', '2026-12-29 05:05:56.333978+00', 'done', ''),
	(25, 1001, 1002, 21852, 'add_labels', 'inconsistent-plan, known-issue, needs-version, possible-duplicate', 'issues.opened, delivery CV4EANJ35GX5CELTSL7RELRCHF', '2026-12-29 05:05:56.342128+00', 'done', ''),
	(26, 1001, 1002, 21853, 'post_comment', '<!-- dejaplan -->
Thanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).

It is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.

**Workaround**

If you cannot change the provider''s version yet, go back to Terraform 0.13 for now.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery FXSZIL3FR7LUZZNOZYDO6WMYRR', '2026-12-29 05:05:56.613657+00', 'done', ''),
	(27, 1001, 1002, 21853, 'add_labels', 'inconsistent-plan, fix-released, possible-duplicate', 'issues.opened, delivery FXSZIL3FR7LUZZNOZYDO6WMYRR', '2026-12-29 05:05:56.62013+00', 'done', ''),
	(28, 1001, 1002, 21856, 'add_labels', 'inconsistent-plan, fix-released, possible-duplicate', 'issues.opened, delivery 5XKQUMQKWQLZOG33DY77H6C4LV', '2026-12-29 05:05:58.109905+00', 'done', '');
INSERT INTO public.catalog_revisions VALUES
	('951e0a53b9301e70', '2026-12-29 05:05:52.225112+00');
INSERT INTO public.catalog_source VALUES
	('', '', '', '[]', '[{"path": "google/google-large-number-precision.yaml", "source": "title: Large numeric ids come back rounded\ncanonical: hashicorp/terraform-provider-google#7945\nproviders: [google, google-beta]\nmatch:\n  - class: inconsistent_final_plan\n    resource: google_*\n    relation: number_precision\n    was: ''^-?\\d{16,}$'' # A whole number too long for a float, not a fraction.\naffects:\n  terraform: \">= 0.14.0-alpha\"\nfixed_in:\n  provider: 3.51.1\nworkaround: |\n  If you cannot change the provider''s version yet, go back to Terraform 0.13 for now.\nexamples:\n  match:\n    - |\n      When expanding the plan for google_compute_target_https_proxy.web to include new values learned so far during apply,\n      provider \"registry.terraform.io/hashicorp/google\" produced an invalid new value for .proxy_id:\n      was cty.NumberIntVal(7.123456789012345678e+18), but now cty.NumberIntVal(7.123456789012346e+18).\n  no_match:\n    # Another id, not a rounded one.\n    - |\n      When expanding the plan for google_compute_url_map.web to include new values learned so far during apply,\n      provider \"registry.terraform.io/hashicorp/google\" produced an invalid new value for .map_id:\n      was cty.NumberIntVal(7.123456789012345678e+18), but now cty.NumberIntVal(2.5550123e+18).\n    - |\n      When expanding the plan for google_compute_autoscaler.web to include new values learned so far during apply,\n      provider \"registry.terraform.io/hashicorp/google\" produced an invalid new value for .target:\n      was cty.MustParseNumberVal(\"0.1\"), but now cty.MustParseNumberVal(\"0.10000000149011612\").\nsources:\n  - https://github.com/hashicorp/terraform-provider-google/issues/7945\n  - https://github.com/hashicorp/terraform-provider-google/blob/main/CHANGELOG_v3.md\n"}]', true);
INSERT INTO public.issues VALUES
	(1002, 3937, 1003, 'reporter', 'A main thread', '', '2025-12-29 05:05:51+00', '2025-12-29 05:05:51+00', NULL, '', false, '{}', '-infinity', '-infinity', false, false, '', '', '', false, NULL, true),
	(1002, 4951, 1004, 'reporter', 'A main thread', '', '2025-12-29 05:05:51+00', '2025-12-29 05:05:51+00', NULL, '', false, '{}', '-infinity', '-infinity', false, false, '', '', '', false, NULL, true),
	(1002, 10164, 1006, 'reporter', 'A main thread', '', '2025-12-29 05:05:51+00', '2025-12-29 05:05:51+00', NULL, '', false, '{}', '-infinity', '-infinity', false, false, '', '', '', false, NULL, true),
	(1002, 21837, 1007, 'reporter', 'A main thread', '', '2025-12-29 05:05:51+00', '2026-12-29 05:05:51+00', NULL, '', false, '{}', '-infinity', '-infinity', false, false, '', '', '', false, NULL, true),
	(1002, 7945, 1005, 'reporter', 'A main thread', '', '2025-12-29 05:05:51+00', '2025-12-29 05:05:51+00', NULL, '', false, '{}', '-infinity', '-infinity', false, false, '', '', '', false, NULL, false),
	(1002, 21838, 1008, 'reporter', 'It fails', 'Terraform v0.14.3
+ provider registry.terraform.io/hashicorp/google v3.50.0

Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-11-29 05:05:52+00', '2026-11-29 05:05:52+00', NULL, '', false, '{}', '-infinity', '-infinity', false, false, '', '', '', false, '2026-12-29 05:05:52.303303+00', false),
	(1002, 21841, 1011, 'reporter', 'It fails', 'Terraform v0.14.3
+ provider registry.terraform.io/hashicorp/google v3.50.0

Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-11-29 05:05:52+00', '2026-12-29 05:05:59+00', NULL, '', false, '{}', '2026-12-29 05:05:59.598223+00', '-infinity', false, false, '', '', '*', true, '2026-12-29 05:05:52.362902+00', false),
	(1002, 21846, 1023, 'reporter', 'It fails', 'Error: Provider produced inconsistent result after apply

When applying changes to google_pubsub_topic.main, provider "provider[\"registry.terraform.io/hashicorp/google\"]" produced an unexpected new value: .message_retention_duration: was cty.StringVal("24h"), but now cty.StringVal("86400s").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-29 05:05:54+00', '2026-12-29 05:05:54+00', NULL, '', false, '{inconsistent-plan}', '2026-12-29 05:05:54.570386+00', '2026-12-29 05:05:54.575475+00', true, false, '', '', '', false, '2026-12-29 05:05:54.56404+00', false),
	(1002, 21843, 1014, 'reporter', 'It fails', 'Terraform v0.14.3
+ provider registry.terraform.io/hashicorp/google v3.50.0

Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-29 05:05:52+00', '2026-12-29 05:05:53+00', NULL, '', false, '{inconsistent-plan}', '2026-12-29 05:05:53.091151+00', '2026-12-29 05:05:53.129738+00', true, false, '', '', '', true, '2026-12-29 05:05:52.822377+00', false),
	(1002, 21842, 1012, 'reporter', 'It fails', 'Terraform v0.14.3
+ provider registry.terraform.io/hashicorp/google v3.50.0

Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-29 05:05:52+00', '2026-12-29 05:05:52+00', NULL, '', false, '{inconsistent-plan,fix-released,possible-duplicate}', '2026-12-29 05:05:52.58625+00', '2026-12-29 05:05:52.616307+00', true, false, '', '', '', false, '2026-12-29 05:05:52.57407+00', false),
	(1002, 21845, 1020, 'reporter', 'It fails', 'Terraform v0.14.3
+ provider registry.terraform.io/hashicorp/google v3.50.0

Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-29 05:05:54+00', '2026-12-29 05:05:54+00', NULL, '', false, '{inconsistent-plan,fix-released,possible-duplicate}', '2026-12-29 05:05:54.335065+00', '2026-12-29 05:05:54.096392+00', true, false, 'all', '', '', false, '2026-12-29 05:05:54.0712+00', false),
	(1002, 21844, 1017, 'reporter', 'It fails', 'Terraform v1.0.0
+ provider registry.terraform.io/hashicorp/google v3.0.0

', '2026-12-29 05:05:53+00', '2026-12-29 05:05:53+00', NULL, '', false, '{fix-released,possible-duplicate}', '2026-12-29 05:05:53.822168+00', '2026-12-29 05:05:53.847358+00', true, false, '', '', '', true, NULL, true),
	(1002, 21848, 1027, 'reporter', 'It fails', 'Terraform v0.14.3
+ provider registry.terraform.io/hashicorp/google v3.50.0

Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-29 05:05:55+00', '2026-12-29 05:05:55+00', NULL, '', false, '{inconsistent-plan,fix-released}', '2026-12-29 05:05:55.334363+00', '2026-12-29 05:05:55.543722+00', true, false, '', '', '', false, '2026-12-29 05:05:55.324027+00', false),
	(1002, 21839, 1009, 'reporter', 'It fails', 'Terraform v0.14.3
+ provider registry.terraform.io/hashicorp/google v3.50.0

Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-11-29 05:05:52+00', '2026-11-29 05:05:52+00', NULL, '', false, '{}', '-infinity', '-infinity', false, false, '', '', '4755218f8aebed6b4a26e03c3031331b', false, '2026-12-29 05:05:52.321831+00', false),
	(1002, 21847, 1024, 'reporter', 'It fails', 'Terraform v0.14.3
+ provider registry.terraform.io/hashicorp/google v3.50.0

Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-29 05:05:54+00', '2026-12-29 05:05:55+00', NULL, '', false, '{inconsistent-plan,possible-duplicate}', '2026-12-29 05:05:55.087453+00', '2026-12-29 05:05:55.10526+00', true, false, '', '', '', true, '2026-12-29 05:05:54.813373+00', false),
	(1002, 21852, 1032, 'reporter', 'It fails', 'Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-29 05:05:56+00', '2026-12-29 05:06:01+00', NULL, '', false, '{inconsistent-plan,known-issue,needs-version,possible-duplicate}', '-infinity', '2026-12-29 05:05:56.350024+00', true, false, '', '', '', false, '2026-12-29 05:05:56.311407+00', false),
	(1002, 21850, 1030, 'reporter', 'It fails', 'Please add a resource.', '2026-12-29 05:05:55+00', '2026-12-29 05:05:55+00', NULL, '', false, '{}', '-infinity', '-infinity', true, false, '', '', '', false, NULL, true),
	(1002, 21855, 1037, 'reporter', 'It fails', 'Terraform v0.14.3
+ provider registry.terraform.io/hashicorp/google v3.50.0

Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-29 05:05:57+00', '2026-12-29 05:05:57+00', NULL, '', false, '{}', '-infinity', '-infinity', true, false, 'all', '', '', false, '2026-12-29 05:05:57.575497+00', false),
	(1002, 21853, 1034, 'reporter', 'It fails', 'Terraform v0.14.3
+ provider registry.terraform.io/hashicorp/google v3.50.0

Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-29 05:05:56+00', '2026-12-29 05:06:01+00', NULL, '', false, '{inconsistent-plan,fix-released,possible-duplicate}', '-infinity', '2026-12-29 05:05:56.630878+00', true, false, '', '', '', false, '2026-12-29 05:05:56.581903+00', false),
	(1002, 21854, 1036, 'reporter', 'It fails', 'Terraform v0.14.3
+ provider registry.terraform.io/hashicorp/google v3.50.0

Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-29 05:05:57+00', '2026-12-29 05:05:57+00', NULL, '', false, '{}', '-infinity', '-infinity', true, false, 'all', '', '', false, '2026-12-29 05:05:57.063722+00', false),
	(1002, 21840, 1010, 'reporter', 'It fails', 'Terraform v0.14.3
+ provider registry.terraform.io/hashicorp/google v3.60.0

Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-11-29 05:05:52+00', '2026-12-29 05:06:00+00', NULL, '', false, '{}', '2026-12-29 05:06:00.551645+00', '-infinity', false, false, '', '', '', false, '2026-12-29 05:06:00.574846+00', false),
	(1002, 21856, 1038, 'reporter', 'It fails', 'Terraform v0.14.3
+ provider registry.terraform.io/hashicorp/google v3.50.0

Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-29 05:05:58+00', '2026-12-29 05:05:58+00', NULL, '', false, '{inconsistent-plan,fix-released,possible-duplicate}', '2026-12-29 05:05:58.100332+00', '2026-12-29 05:05:58.120312+00', true, false, 'comment', '', '', false, '2026-12-29 05:05:58.069314+00', false),
	(1002, 21857, 1039, 'reporter', 'It fails', 'Terraform v0.14.3
+ provider registry.terraform.io/hashicorp/google v3.50.0

Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-29 05:05:59+00', '2026-12-29 05:05:59+00', NULL, '', false, '{}', '-infinity', '-infinity', true, false, '', '', '', false, '2026-12-29 05:05:59.568874+00', false),
	(1002, 21858, 1041, 'reporter', 'It fails', 'Terraform v0.14.3
+ provider registry.terraform.io/hashicorp/google v3.50.0

Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-29 05:06:01+00', '2026-12-29 05:06:01+00', NULL, '', false, '{}', '-infinity', '-infinity', true, false, '', '', '', false, NULL, false),
	(1002, 21849, 1029, 'reporter', 'It fails', 'Terraform v0.14.3
+ provider registry.terraform.io/hashicorp/google v3.50.0

Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-29 05:05:55+00', '2026-12-29 05:05:55+00', NULL, '', false, '{waiting-response,inconsistent-plan,fix-released,possible-duplicate}', '2026-12-29 05:05:55.603795+00', '2026-12-29 05:05:55.62595+00', true, false, '', 'waiting-response', '', false, '2026-12-29 05:05:55.587054+00', false),
	(1002, 21851, 1031, 'reporter', 'It fails', 'Terraform v0.14.3
+ provider registry.terraform.io/hashicorp/google v3.50.0

Error: Provider produced inconsistent final plan

When expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-29 05:05:56+00', '2026-12-29 05:06:01+00', NULL, '', false, '{}', '2026-12-29 05:06:01.561969+00', '-infinity', true, false, '', '', '', false, NULL, false);
INSERT INTO public.comments VALUES
	(1013, 1002, 21842, 'dejaplan[bot]', '', '2026-12-29 05:05:52+00', '2026-12-29 05:05:52+00', false, NULL),
	(1016, 1002, 21843, 'maintainer', '', '2026-12-29 05:05:53+00', '2026-12-29 05:05:53+00', false, NULL),
	(1015, 1002, 21843, 'dejaplan[bot]', '', '2026-12-29 05:05:52+00', '2026-12-29 05:05:53+00', false, NULL),
	(1018, 1002, 21844, 'maintainer', '', '2026-12-29 05:05:53+00', '2026-12-29 05:05:53+00', false, NULL),
	(1019, 1002, 21844, 'dejaplan[bot]', '', '2026-12-29 05:05:53+00', '2026-12-29 05:05:53+00', false, NULL),
	(1021, 1002, 21845, 'dejaplan[bot]', '', '2026-12-29 05:05:54+00', '2026-12-29 05:05:54+00', false, NULL),
	(1022, 1002, 21845, 'maintainer', '', '2026-12-29 05:05:54+00', '2026-12-29 05:05:54+00', false, NULL),
	(1026, 1002, 21847, 'maintainer', '', '2026-12-29 05:05:55+00', '2026-12-29 05:05:55+00', false, NULL),
	(1025, 1002, 21847, 'dejaplan[bot]', '', '2026-12-29 05:05:54+00', '2026-12-29 05:05:55+00', false, NULL),
	(1028, 1002, 21848, 'dejaplan[bot]', '', '2026-12-29 05:05:55+00', '2026-12-29 05:05:55+00', true, NULL),
	(1033, 1002, 21852, 'dejaplan[bot]', '', '2026-12-29 05:05:56+00', '2026-12-29 05:05:56+00', false, NULL),
	(1035, 1002, 21853, 'dejaplan[bot]', '', '2026-12-29 05:05:56+00', '2026-12-29 05:05:56+00', false, NULL),
	(1040, 1002, 21841, 'maintainer', '', '2026-12-29 05:05:59+00', '2026-12-29 05:05:59+00', false, NULL),
	(1043, 1002, 21853, 'maintainer', '', '2026-12-29 05:06:01+00', '2026-12-29 05:06:01+00', false, NULL),
	(1042, 1002, 21852, 'reporter', 'I am on provider 3.50.0.', '2026-12-29 05:06:01+00', '2026-12-29 05:06:01+00', false, NULL);
INSERT INTO public.corrections VALUES
	(1002, 21843, true, '', 0, false, true, 1016, '2026-12-29 05:05:53+00'),
	(1002, 21844, false, 'google-large-number-precision', 0, false, true, 1018, '2026-12-29 05:05:53+00'),
	(1002, 21845, false, '', 0, true, true, 1022, '2026-12-29 05:05:54+00'),
	(1002, 21847, true, '', 21846, false, true, 1026, '2026-12-29 05:05:55+00');
INSERT INTO public.decisions VALUES
	(1002, 7945, 'none', NULL, NULL, '{"verdict": "none"}', '{"cli": null, "repo": "hashicorp/terraform-provider-google", "labels": [], "number": 7945, "comment": null, "reasons": ["the text shows no consistency error, and no signature matches"], "related": [], "verdict": "none", "canonical": null, "mentioned": false, "providers": {}, "signature": null, "diagnostics": [], "duplicate_of": null, "other_errors": []}', '\x6a6ce431e04bfbad2dfe65713f83136f7a36b87cb8445f359d9167c18ae3b4f2', '\xac0f183c36211df238862f24e63463790ad19c10fe07d390d9febad20e97b0cf', '', '951e0a53b9301e70', 1, '2026-12-29 05:05:52.304674+00'),
	(1002, 21838, 'fixed', 'google-large-number-precision', 7945, '{"cli": "0.14.3", "verdict": "fixed", "symptoms": [{"class": "inconsistent_final_plan", "family": "google", "version": "3.50.0", "relation": "number_precision", "resource": "google_compute_url_map", "attribute": "map_id", "violation": "value_changed"}], "signature": "google-large-number-precision"}', '{"cli": {"name": "terraform", "version": "0.14.3"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21838, "comment": "<!-- dejaplan -->\nThanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).\n\nIt is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.\n\n**Workaround**\n\nIf you cannot change the provider''s version yet, go back to Terraform 0.13 for now.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches google-large-number-precision: provider is google; class is inconsistent_final_plan; resource is google_compute_url_map; relation is number_precision; old value is of the form ^-?\\d{16,}$; terraform version is 0.14.3", "provider 3.50.0 lacks the fix"], "related": [], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#7945", "mentioned": false, "providers": {"google": "3.50.0"}, "signature": "google-large-number-precision", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "number_precision", "attribute": "map_id", "diagnosis": {"cause": "The number passed through a floating-point type and was rounded.", "remedy": "Keep it exact: decode JSON with UseNumber, and use an Int64 or Number attribute, or a string for an id."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_compute_url_map"}], "duplicate_of": 7945, "other_errors": []}', '\xddf35ca5983017f60fa5e023c408788041451c4b3543ca23a2ad3de51cac5c8c', '\x13ad1376eeaa2bdcee6ea8ac754c4bc1750934d6f58f717f6fe1224b2fba1d12', 'history', '951e0a53b9301e70', 1, '2026-12-29 05:05:52.306069+00'),
	(1002, 21839, 'fixed', 'google-large-number-precision', 7945, '{"cli": "0.14.3", "verdict": "fixed", "symptoms": [{"class": "inconsistent_final_plan", "family": "google", "version": "3.50.0", "relation": "number_precision", "resource": "google_compute_url_map", "attribute": "map_id", "violation": "value_changed"}], "signature": "google-large-number-precision"}', '{"cli": {"name": "terraform", "version": "0.14.3"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21839, "comment": "<!-- dejaplan -->\nThanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).\n\nIt is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.\n\n**Workaround**\n\nIf you cannot change the provider''s version yet, go back to Terraform 0.13 for now.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches google-large-number-precision: provider is google; class is inconsistent_final_plan; resource is google_compute_url_map; relation is number_precision; old value is of the form ^-?\\d{16,}$; terraform version is 0.14.3", "provider 3.50.0 lacks the fix"], "related": [21838], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#7945", "mentioned": false, "providers": {"google": "3.50.0"}, "signature": "google-large-number-precision", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "number_precision", "attribute": "map_id", "diagnosis": {"cause": "The number passed through a floating-point type and was rounded.", "remedy": "Keep it exact: decode JSON with UseNumber, and use an Int64 or Number attribute, or a string for an id."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_compute_url_map"}], "duplicate_of": 7945, "other_errors": []}', '\x8752863a1718a749e6dd8415574a3059de9619f0f9953d4cbde1ec694fc5c80a', '\x13ad1376eeaa2bdcee6ea8ac754c4bc1750934d6f58f717f6fe1224b2fba1d12', 'queued', '951e0a53b9301e70', 1, '2026-12-29 05:05:59.556354+00'),
	(1002, 21840, 'regression', 'google-large-number-precision', NULL, '{"cli": "0.14.3", "verdict": "regression", "symptoms": [{"class": "inconsistent_final_plan", "family": "google", "version": "3.60.0", "relation": "number_precision", "resource": "google_compute_url_map", "attribute": "map_id", "violation": "value_changed"}], "signature": "google-large-number-precision"}', '{"cli": {"name": "terraform", "version": "0.14.3"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "possible-regression"], "number": 21840, "comment": "<!-- dejaplan -->\nThanks for the report. This looks like the return of an earlier bug: **Large numeric ids come back rounded** (#7945).\n\nThat bug was fixed in `google` provider 3.51.1, and you are on `3.60.0`. This may be a regression, or a new bug with the same message, so it needs a maintainer''s look.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches google-large-number-precision: provider is google; class is inconsistent_final_plan; resource is google_compute_url_map; relation is number_precision; old value is of the form ^-?\\d{16,}$; terraform version is 0.14.3", "provider 3.60.0 should have the fix"], "related": [21838, 21839], "verdict": "regression", "canonical": "hashicorp/terraform-provider-google#7945", "mentioned": false, "providers": {"google": "3.60.0"}, "signature": "google-large-number-precision", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "number_precision", "attribute": "map_id", "diagnosis": {"cause": "The number passed through a floating-point type and was rounded.", "remedy": "Keep it exact: decode JSON with UseNumber, and use an Int64 or Number attribute, or a string for an id."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_compute_url_map"}], "duplicate_of": null, "other_errors": []}', '\x254518b70ab0802251c6060668bfa476df87cb2446985209b8ce15343fa584e4', '\x2cd1d65c493e2090bba1c2392390feca27212d0448904847ebaf3a6a567f9f57', 'history', '951e0a53b9301e70', 1, '2026-12-29 05:06:00.576478+00'),
	(1002, 21843, 'new', NULL, NULL, '{"cli": "0.14.3", "verdict": "new", "symptoms": [{"class": "inconsistent_final_plan", "family": "google", "version": "3.50.0", "relation": "number_precision", "resource": "google_compute_url_map", "attribute": "map_id", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "0.14.3"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan"], "number": 21843, "comment": null, "reasons": ["someone said that the bot was wrong about this issue"], "related": [21838, 21839, 21841, 21842, 21840], "verdict": "new", "canonical": null, "mentioned": false, "providers": {"google": "3.50.0"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "number_precision", "attribute": "map_id", "diagnosis": {"cause": "The number passed through a floating-point type and was rounded.", "remedy": "Keep it exact: decode JSON with UseNumber, and use an Int64 or Number attribute, or a string for an id."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_compute_url_map"}], "duplicate_of": null, "other_errors": []}', '\x03f8f3922e126da454574591f23ad4a596667467d136b4dcc41935da1d59bd74', '\x13ad1376eeaa2bdcee6ea8ac754c4bc1750934d6f58f717f6fe1224b2fba1d12', '', '951e0a53b9301e70', 1, '2026-12-29 05:06:00.612415+00'),
	(1002, 21844, 'fixed', 'google-large-number-precision', 7945, '{"cli": "1.0.0", "verdict": "fixed", "signature": "google-large-number-precision"}', '{"cli": {"name": "terraform", "version": "1.0.0"}, "repo": "hashicorp/terraform-provider-google", "labels": ["fix-released", "possible-duplicate"], "number": 21844, "comment": "<!-- dejaplan -->\nThanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).\n\nIt is fixed in `google` provider 3.51.1. You are on `3.0.0`, so **please upgrade to 3.51.1 or later**.\n\n**Workaround**\n\nIf you cannot change the provider''s version yet, go back to Terraform 0.13 for now.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["a maintainer matched it to google-large-number-precision", "provider 3.0.0 lacks the fix"], "related": [21842, 21838, 21839, 21841], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#7945", "mentioned": false, "providers": {"google": "3.0.0"}, "signature": "google-large-number-precision", "diagnostics": [], "duplicate_of": 7945, "other_errors": []}', '\x19f1b1d3653f2a113e084f5591964fbb9796e2d2de3597d0f2f72d792c376052', '\xcf649e673e19536a9fb852c143956ec2342b0d54951b407397a9a99820d9b7e6', '', '951e0a53b9301e70', 1, '2026-12-29 05:06:00.612668+00'),
	(1002, 21846, 'new', NULL, NULL, '{"verdict": "new", "symptoms": [{"class": "inconsistent_result", "family": "google", "relation": "same_time", "resource": "google_pubsub_topic", "attribute": "message_retention_duration", "violation": "value_changed"}]}', '{"cli": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan"], "number": 21846, "comment": null, "reasons": ["no signature matches"], "related": [], "verdict": "new", "canonical": null, "mentioned": false, "providers": {}, "signature": null, "diagnostics": [{"class": "inconsistent_result", "provider": "google", "relation": "same_time", "attribute": "message_retention_duration", "diagnosis": {"cause": "The API spells the same time or duration differently.", "remedy": "Give the attribute a custom type with semantic equality (in SDKv2, a DiffSuppressFunc) for times, such as timetypes.RFC3339."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_pubsub_topic"}], "duplicate_of": null, "other_errors": []}', '\x37d590ae1fbcd800126b4b6c0e817999a4ce7753477ae86729e8a9a33a09d0ed', '\x7c33b47c9e4072d45972bf9d8028ad7f197e372a0b57c116a11467a121967899', '', '951e0a53b9301e70', 1, '2026-12-29 05:05:54.571058+00'),
	(1002, 21845, 'fixed', 'google-large-number-precision', 7945, '{"cli": "0.14.3", "verdict": "fixed", "symptoms": [{"class": "inconsistent_final_plan", "family": "google", "version": "3.50.0", "relation": "number_precision", "resource": "google_compute_url_map", "attribute": "map_id", "violation": "value_changed"}], "signature": "google-large-number-precision"}', '{"cli": {"name": "terraform", "version": "0.14.3"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21845, "comment": "<!-- dejaplan -->\nThanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).\n\nIt is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.\n\n**Workaround**\n\nIf you cannot change the provider''s version yet, go back to Terraform 0.13 for now.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches google-large-number-precision: provider is google; class is inconsistent_final_plan; resource is google_compute_url_map; relation is number_precision; old value is of the form ^-?\\d{16,}$; terraform version is 0.14.3", "provider 3.50.0 lacks the fix"], "related": [21838, 21839, 21841, 21842, 21840], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#7945", "mentioned": false, "providers": {"google": "3.50.0"}, "signature": "google-large-number-precision", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "number_precision", "attribute": "map_id", "diagnosis": {"cause": "The number passed through a floating-point type and was rounded.", "remedy": "Keep it exact: decode JSON with UseNumber, and use an Int64 or Number attribute, or a string for an id."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_compute_url_map"}], "duplicate_of": 7945, "other_errors": []}', '\x0c85007738b97067972b3ab809c5f10b7fda49c05a0018aaa4dd1a77aee88b16', '\x13ad1376eeaa2bdcee6ea8ac754c4bc1750934d6f58f717f6fe1224b2fba1d12', '', '951e0a53b9301e70', 1, '2026-12-29 05:06:00.633139+00'),
	(1002, 21847, 'new', NULL, 21846, '{"cli": "0.14.3", "verdict": "new", "symptoms": [{"class": "inconsistent_final_plan", "family": "google", "version": "3.50.0", "relation": "number_precision", "resource": "google_compute_url_map", "attribute": "map_id", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "0.14.3"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "possible-duplicate"], "number": 21847, "comment": "<!-- dejaplan -->\nThanks for the report. A maintainer has linked it to #21846. You can subscribe to #21846 for news, and add anything there that it does not cover yet.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["someone said that the bot was wrong about this issue", "a maintainer linked it to #21846"], "related": [21838, 21839, 21841, 21842, 21843], "verdict": "new", "canonical": null, "mentioned": false, "providers": {"google": "3.50.0"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "number_precision", "attribute": "map_id", "diagnosis": {"cause": "The number passed through a floating-point type and was rounded.", "remedy": "Keep it exact: decode JSON with UseNumber, and use an Int64 or Number attribute, or a string for an id."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_compute_url_map"}], "duplicate_of": 21846, "other_errors": []}', '\x41a0e2de91f481fa65d042331b56d0473eb8fbbb21b824316eaa1c4bbd4c9198', '\x13ad1376eeaa2bdcee6ea8ac754c4bc1750934d6f58f717f6fe1224b2fba1d12', '', '951e0a53b9301e70', 1, '2026-12-29 05:06:00.633415+00'),
	(1002, 21854, 'fixed', 'google-large-number-precision', 7945, '{"cli": "0.14.3", "verdict": "fixed", "symptoms": [{"class": "inconsistent_final_plan", "family": "google", "version": "3.50.0", "relation": "number_precision", "resource": "google_compute_url_map", "attribute": "map_id", "violation": "value_changed"}], "signature": "google-large-number-precision"}', '{"cli": {"name": "terraform", "version": "0.14.3"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21854, "comment": "<!-- dejaplan -->\nThanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).\n\nIt is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.\n\n**Workaround**\n\nIf you cannot change the provider''s version yet, go back to Terraform 0.13 for now.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches google-large-number-precision: provider is google; class is inconsistent_final_plan; resource is google_compute_url_map; relation is number_precision; old value is of the form ^-?\\d{16,}$; terraform version is 0.14.3", "provider 3.50.0 lacks the fix"], "related": [21838, 21839, 21841, 21842, 21845], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#7945", "mentioned": false, "providers": {"google": "3.50.0"}, "signature": "google-large-number-precision", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "number_precision", "attribute": "map_id", "diagnosis": {"cause": "The number passed through a floating-point type and was rounded.", "remedy": "Keep it exact: decode JSON with UseNumber, and use an Int64 or Number attribute, or a string for an id."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_compute_url_map"}], "duplicate_of": 7945, "other_errors": []}', '\x526715e97df6cf09843d48cccf386177f4f73e714ec347aba5dd8b931f183f68', '\x13ad1376eeaa2bdcee6ea8ac754c4bc1750934d6f58f717f6fe1224b2fba1d12', 'backlog', '951e0a53b9301e70', 1, '2026-12-29 05:06:00.6945+00'),
	(1002, 21855, 'fixed', 'google-large-number-precision', 7945, '{"cli": "0.14.3", "verdict": "fixed", "symptoms": [{"class": "inconsistent_final_plan", "family": "google", "version": "3.50.0", "relation": "number_precision", "resource": "google_compute_url_map", "attribute": "map_id", "violation": "value_changed"}], "signature": "google-large-number-precision"}', '{"cli": {"name": "terraform", "version": "0.14.3"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21855, "comment": "<!-- dejaplan -->\nThanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).\n\nIt is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.\n\n**Workaround**\n\nIf you cannot change the provider''s version yet, go back to Terraform 0.13 for now.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches google-large-number-precision: provider is google; class is inconsistent_final_plan; resource is google_compute_url_map; relation is number_precision; old value is of the form ^-?\\d{16,}$; terraform version is 0.14.3", "provider 3.50.0 lacks the fix"], "related": [21838, 21839, 21841, 21842, 21845], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#7945", "mentioned": false, "providers": {"google": "3.50.0"}, "signature": "google-large-number-precision", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "number_precision", "attribute": "map_id", "diagnosis": {"cause": "The number passed through a floating-point type and was rounded.", "remedy": "Keep it exact: decode JSON with UseNumber, and use an Int64 or Number attribute, or a string for an id."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_compute_url_map"}], "duplicate_of": 7945, "other_errors": []}', '\xe0a5a1d29f64384f17d5792f1934ecf5773c7e29be6d85cf8fc6a2a86dd96622', '\x13ad1376eeaa2bdcee6ea8ac754c4bc1750934d6f58f717f6fe1224b2fba1d12', 'backlog', '951e0a53b9301e70', 1, '2026-12-29 05:06:00.69556+00'),
	(1002, 21857, 'fixed', 'google-large-number-precision', 7945, '{"cli": "0.14.3", "verdict": "fixed", "symptoms": [{"class": "inconsistent_final_plan", "family": "google", "version": "3.50.0", "relation": "number_precision", "resource": "google_compute_url_map", "attribute": "map_id", "violation": "value_changed"}], "signature": "google-large-number-precision"}', '{"cli": {"name": "terraform", "version": "0.14.3"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21857, "comment": "<!-- dejaplan -->\nThanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).\n\nIt is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.\n\n**Workaround**\n\nIf you cannot change the provider''s version yet, go back to Terraform 0.13 for now.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches google-large-number-precision: provider is google; class is inconsistent_final_plan; resource is google_compute_url_map; relation is number_precision; old value is of the form ^-?\\d{16,}$; terraform version is 0.14.3", "provider 3.50.0 lacks the fix"], "related": [21838, 21839, 21841, 21842, 21845], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#7945", "mentioned": false, "providers": {"google": "3.50.0"}, "signature": "google-large-number-precision", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "number_precision", "attribute": "map_id", "diagnosis": {"cause": "The number passed through a floating-point type and was rounded.", "remedy": "Keep it exact: decode JSON with UseNumber, and use an Int64 or Number attribute, or a string for an id."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_compute_url_map"}], "duplicate_of": 7945, "other_errors": []}', '\x9eb2d811af87ecc1234d7c4d74bdd430779a5e4c71485ba0408455395e3eeb8e', '\x13ad1376eeaa2bdcee6ea8ac754c4bc1750934d6f58f717f6fe1224b2fba1d12', 'queued', '951e0a53b9301e70', 1, '2026-12-29 05:06:00.715063+00'),
	(1002, 21842, 'fixed', 'google-large-number-precision', 7945, '{"cli": "0.14.3", "verdict": "fixed", "symptoms": [{"class": "inconsistent_final_plan", "family": "google", "version": "3.50.0", "relation": "number_precision", "resource": "google_compute_url_map", "attribute": "map_id", "violation": "value_changed"}], "signature": "google-large-number-precision"}', '{"cli": {"name": "terraform", "version": "0.14.3"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21842, "comment": "<!-- dejaplan -->\nThanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).\n\nIt is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.\n\n**Workaround**\n\nIf you cannot change the provider''s version yet, go back to Terraform 0.13 for now.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches google-large-number-precision: provider is google; class is inconsistent_final_plan; resource is google_compute_url_map; relation is number_precision; old value is of the form ^-?\\d{16,}$; terraform version is 0.14.3", "provider 3.50.0 lacks the fix"], "related": [21838, 21839, 21841, 21840], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#7945", "mentioned": false, "providers": {"google": "3.50.0"}, "signature": "google-large-number-precision", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "number_precision", "attribute": "map_id", "diagnosis": {"cause": "The number passed through a floating-point type and was rounded.", "remedy": "Keep it exact: decode JSON with UseNumber, and use an Int64 or Number attribute, or a string for an id."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_compute_url_map"}], "duplicate_of": 7945, "other_errors": []}', '\x0f25fddc22b7997c5d8f0fc96b95f82e7e34d862cb980650607433c69de42e46', '\x13ad1376eeaa2bdcee6ea8ac754c4bc1750934d6f58f717f6fe1224b2fba1d12', '', '951e0a53b9301e70', 1, '2026-12-29 05:06:00.593436+00'),
	(1002, 21841, 'fixed', 'google-large-number-precision', 7945, '{"cli": "0.14.3", "verdict": "fixed", "symptoms": [{"class": "inconsistent_final_plan", "family": "google", "version": "3.50.0", "relation": "number_precision", "resource": "google_compute_url_map", "attribute": "map_id", "violation": "value_changed"}], "signature": "google-large-number-precision"}', '{"cli": {"name": "terraform", "version": "0.14.3"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21841, "comment": "<!-- dejaplan -->\nThanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).\n\nIt is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.\n\n**Workaround**\n\nIf you cannot change the provider''s version yet, go back to Terraform 0.13 for now.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches google-large-number-precision: provider is google; class is inconsistent_final_plan; resource is google_compute_url_map; relation is number_precision; old value is of the form ^-?\\d{16,}$; terraform version is 0.14.3", "provider 3.50.0 lacks the fix"], "related": [21838, 21839, 21840], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#7945", "mentioned": false, "providers": {"google": "3.50.0"}, "signature": "google-large-number-precision", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "number_precision", "attribute": "map_id", "diagnosis": {"cause": "The number passed through a floating-point type and was rounded.", "remedy": "Keep it exact: decode JSON with UseNumber, and use an Int64 or Number attribute, or a string for an id."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_compute_url_map"}], "duplicate_of": 7945, "other_errors": []}', '\x3ddb740b25886a7b652e6807972faec28fd62987ca6757d73c9e1458c54c2c8a', '\x13ad1376eeaa2bdcee6ea8ac754c4bc1750934d6f58f717f6fe1224b2fba1d12', 'queued', '951e0a53b9301e70', 1, '2026-12-29 05:06:00.594497+00'),
	(1002, 21849, 'fixed', 'google-large-number-precision', 7945, '{"cli": "0.14.3", "verdict": "fixed", "symptoms": [{"class": "inconsistent_final_plan", "family": "google", "version": "3.50.0", "relation": "number_precision", "resource": "google_compute_url_map", "attribute": "map_id", "violation": "value_changed"}], "signature": "google-large-number-precision"}', '{"cli": {"name": "terraform", "version": "0.14.3"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21849, "comment": "<!-- dejaplan -->\nThanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).\n\nIt is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.\n\n**Workaround**\n\nIf you cannot change the provider''s version yet, go back to Terraform 0.13 for now.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches google-large-number-precision: provider is google; class is inconsistent_final_plan; resource is google_compute_url_map; relation is number_precision; old value is of the form ^-?\\d{16,}$; terraform version is 0.14.3", "provider 3.50.0 lacks the fix"], "related": [21838, 21839, 21841, 21842, 21845], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#7945", "mentioned": false, "providers": {"google": "3.50.0"}, "signature": "google-large-number-precision", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "number_precision", "attribute": "map_id", "diagnosis": {"cause": "The number passed through a floating-point type and was rounded.", "remedy": "Keep it exact: decode JSON with UseNumber, and use an Int64 or Number attribute, or a string for an id."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_compute_url_map"}], "duplicate_of": 7945, "other_errors": []}', '\x93b573900e51b7ca838118745420675ff721655a4f1d6a4ef5309c54d2155f6e', '\x13ad1376eeaa2bdcee6ea8ac754c4bc1750934d6f58f717f6fe1224b2fba1d12', 'hold_label', '951e0a53b9301e70', 1, '2026-12-29 05:06:00.654125+00'),
	(1002, 21852, 'known', 'google-large-number-precision', 7945, '{"verdict": "known", "symptoms": [{"class": "inconsistent_final_plan", "family": "google", "relation": "number_precision", "resource": "google_compute_url_map", "attribute": "map_id", "violation": "value_changed"}], "signature": "google-large-number-precision"}', '{"cli": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "known-issue", "needs-version", "possible-duplicate"], "number": 21852, "comment": "<!-- dejaplan -->\nThanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).\n\nIt is fixed in `google` provider 3.51.1. If you are on an earlier version, please upgrade. If you are on that version or later, please tell us, since the bug may be back. **Which version are you on?** The output of `terraform version` shows it.\n\n**Workaround**\n\nIf you cannot change the provider''s version yet, go back to Terraform 0.13 for now.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches google-large-number-precision: provider is google; class is inconsistent_final_plan; resource is google_compute_url_map; relation is number_precision; old value is of the form ^-?\\d{16,}$", "the report does not tell whether its provider version has the fix"], "related": [21842, 21845, 21848, 21849, 21838], "verdict": "known", "canonical": "hashicorp/terraform-provider-google#7945", "mentioned": false, "providers": {}, "signature": "google-large-number-precision", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "number_precision", "attribute": "map_id", "diagnosis": {"cause": "The number passed through a floating-point type and was rounded.", "remedy": "Keep it exact: decode JSON with UseNumber, and use an Int64 or Number attribute, or a string for an id."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_compute_url_map"}], "duplicate_of": 7945, "other_errors": []}', '\x5ed88b0ff9cf5a5a6c8f6d7f5ce6a861fe5d3632c8b966b09a25aeebfde25998', '\xd81b8d414d378d997ef131f632ffd59de56896d3831e3b6be15f75c93ea1cd55', '', '951e0a53b9301e70', 1, '2026-12-29 05:06:00.674125+00'),
	(1002, 21848, 'fixed', 'google-large-number-precision', 7945, '{"cli": "0.14.3", "verdict": "fixed", "symptoms": [{"class": "inconsistent_final_plan", "family": "google", "version": "3.50.0", "relation": "number_precision", "resource": "google_compute_url_map", "attribute": "map_id", "violation": "value_changed"}], "signature": "google-large-number-precision"}', '{"cli": {"name": "terraform", "version": "0.14.3"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21848, "comment": "<!-- dejaplan -->\nThanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).\n\nIt is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.\n\n**Workaround**\n\nIf you cannot change the provider''s version yet, go back to Terraform 0.13 for now.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches google-large-number-precision: provider is google; class is inconsistent_final_plan; resource is google_compute_url_map; relation is number_precision; old value is of the form ^-?\\d{16,}$; terraform version is 0.14.3", "provider 3.50.0 lacks the fix"], "related": [21838, 21839, 21841, 21842, 21845], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#7945", "mentioned": false, "providers": {"google": "3.50.0"}, "signature": "google-large-number-precision", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "number_precision", "attribute": "map_id", "diagnosis": {"cause": "The number passed through a floating-point type and was rounded.", "remedy": "Keep it exact: decode JSON with UseNumber, and use an Int64 or Number attribute, or a string for an id."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_compute_url_map"}], "duplicate_of": 7945, "other_errors": []}', '\xef78d0e2e83bbfd8b30ad724293ba985336a3d52cef853b22ddde47dbd484023', '\x13ad1376eeaa2bdcee6ea8ac754c4bc1750934d6f58f717f6fe1224b2fba1d12', '', '951e0a53b9301e70', 1, '2026-12-29 05:06:00.65413+00'),
	(1002, 21853, 'fixed', 'google-large-number-precision', 7945, '{"cli": "0.14.3", "verdict": "fixed", "symptoms": [{"class": "inconsistent_final_plan", "family": "google", "version": "3.50.0", "relation": "number_precision", "resource": "google_compute_url_map", "attribute": "map_id", "violation": "value_changed"}], "signature": "google-large-number-precision"}', '{"cli": {"name": "terraform", "version": "0.14.3"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21853, "comment": "<!-- dejaplan -->\nThanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).\n\nIt is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.\n\n**Workaround**\n\nIf you cannot change the provider''s version yet, go back to Terraform 0.13 for now.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches google-large-number-precision: provider is google; class is inconsistent_final_plan; resource is google_compute_url_map; relation is number_precision; old value is of the form ^-?\\d{16,}$; terraform version is 0.14.3", "provider 3.50.0 lacks the fix"], "related": [21838, 21839, 21841, 21842, 21845], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#7945", "mentioned": false, "providers": {"google": "3.50.0"}, "signature": "google-large-number-precision", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "number_precision", "attribute": "map_id", "diagnosis": {"cause": "The number passed through a floating-point type and was rounded.", "remedy": "Keep it exact: decode JSON with UseNumber, and use an Int64 or Number attribute, or a string for an id."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_compute_url_map"}], "duplicate_of": 7945, "other_errors": []}', '\x97b6d65ec6af8f7c4d06209ef893fda061283f687fac14c0b63ab4e583af4f74', '\x13ad1376eeaa2bdcee6ea8ac754c4bc1750934d6f58f717f6fe1224b2fba1d12', '', '951e0a53b9301e70', 1, '2026-12-29 05:06:00.674137+00'),
	(1002, 21856, 'fixed', 'google-large-number-precision', 7945, '{"cli": "0.14.3", "verdict": "fixed", "symptoms": [{"class": "inconsistent_final_plan", "family": "google", "version": "3.50.0", "relation": "number_precision", "resource": "google_compute_url_map", "attribute": "map_id", "violation": "value_changed"}], "signature": "google-large-number-precision"}', '{"cli": {"name": "terraform", "version": "0.14.3"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21856, "comment": "<!-- dejaplan -->\nThanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).\n\nIt is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.\n\n**Workaround**\n\nIf you cannot change the provider''s version yet, go back to Terraform 0.13 for now.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["matches google-large-number-precision: provider is google; class is inconsistent_final_plan; resource is google_compute_url_map; relation is number_precision; old value is of the form ^-?\\d{16,}$; terraform version is 0.14.3", "provider 3.50.0 lacks the fix"], "related": [21838, 21839, 21841, 21842, 21845], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#7945", "mentioned": false, "providers": {"google": "3.50.0"}, "signature": "google-large-number-precision", "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "number_precision", "attribute": "map_id", "diagnosis": {"cause": "The number passed through a floating-point type and was rounded.", "remedy": "Keep it exact: decode JSON with UseNumber, and use an Int64 or Number attribute, or a string for an id."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_compute_url_map"}], "duplicate_of": 7945, "other_errors": []}', '\x4a14ab5aa29db0780773feb5ada5c56ff921a7afddbe3974c15a7df3381911b7', '\x13ad1376eeaa2bdcee6ea8ac754c4bc1750934d6f58f717f6fe1224b2fba1d12', 'backlog', '951e0a53b9301e70', 1, '2026-12-29 05:06:00.715229+00');
INSERT INTO public.deliveries VALUES
	('HAKMSYFFQ7CLZTCXPCMEQ4LWKR', 'installation', '2026-12-29 05:05:52.252315+00', NULL),
	('TAUTWUKYYTU4ASO2IQ35GJQRFE', 'issues', '2026-12-29 05:05:52.551415+00', NULL),
	('XCCB4G442XRT7YY6JDK4JIHO5P', 'issue_comment', '2026-12-29 05:05:52.610914+00', NULL),
	('DXPREN7ERRTHEQMTD6ZJSOKFUL', 'issues', '2026-12-29 05:05:52.616307+00', NULL),
	('OOBWGK4YDJ5YBE4VCACLLNOKS5', 'issues', '2026-12-29 05:05:52.615316+00', NULL),
	('SLXLFOWDMFPCLTEAE7S54XVVZP', 'issues', '2026-12-29 05:05:52.613808+00', NULL),
	('6WFNFERRTZE2CZDMW6QBVRPAZJ', 'issues', '2026-12-29 05:05:52.799586+00', NULL),
	('XDIPJ7JMRKUAYLQE4WT4ZTIYHS', 'issue_comment', '2026-12-29 05:05:52.856391+00', NULL),
	('6WHCNMBUIMKPUYXWT5UX6T2M5S', 'issues', '2026-12-29 05:05:52.859716+00', NULL),
	('XIFBBC5VLU6BOBWIWGWJYLO24E', 'issues', '2026-12-29 05:05:52.858799+00', NULL),
	('66UZKTERKA5Q5I2I3SQOOBKUJO', 'issues', '2026-12-29 05:05:52.857495+00', NULL),
	('4BQRJHNUBSPEZB5WR2TBPZY2QL', 'issue_comment', '2026-12-29 05:05:53.043565+00', NULL),
	('RBROE7BQO2OHF3UL4XR37GOTUU', 'issues', '2026-12-29 05:05:53.129738+00', NULL),
	('LJREGN7ESGMDWT3DS42E4LFPMN', 'issues', '2026-12-29 05:05:53.846566+00', NULL),
	('AEWE2VJSNYLWCM2YA6SJMDWN6G', 'issues', '2026-12-29 05:05:53.847358+00', NULL),
	('3T5YSPQZG4LTN26E5KZ4WQLTZE', 'issues', '2026-12-29 05:05:54.04926+00', NULL),
	('TJA5J3VO66JEDZSK6HPWYYP4LR', 'issues', '2026-12-29 05:05:54.094812+00', NULL),
	('2MF4PDSOD5CRMDAM5A2KAIFX4M', 'issues', '2026-12-29 05:05:54.095554+00', NULL),
	('MRZB2IZBKW6B2EPBJ4YFSITUBO', 'issue_comment', '2026-12-29 05:05:53.113148+00', NULL),
	('4LSULUNY4DO7CXR256QXBF2AJY', 'issues', '2026-12-29 05:05:53.544599+00', NULL),
	('4OGSZ2CPH7L4BX2L5FJHMC33ES', 'issue_comment', '2026-12-29 05:05:53.788522+00', NULL),
	('D4A2GSCVRAQYRE5JFNT5CEK4EU', 'issue_comment', '2026-12-29 05:05:53.833631+00', NULL),
	('O5A4N34TMRI43XUMNSPEMBLH54', 'issue_comment', '2026-12-29 05:05:54.094051+00', NULL),
	('HSCETAN4XNKBCVGJVZHA7YMOV2', 'issues', '2026-12-29 05:05:54.791372+00', NULL),
	('GHYSNXGEUKFLUS4TWBXCG6WMMS', 'issue_comment', '2026-12-29 05:05:54.837332+00', NULL),
	('5REHCQNKSYE6GSZCF7N37IXBLG', 'push', '2026-12-29 05:05:57.293543+00', NULL),
	('BIV75XVEDHZXU7IRZUXYSQ24T4', 'issues', '2026-12-29 05:05:53.115515+00', NULL),
	('XJY3T4MKM2BCYX34KAR4DZLUA6', 'issue_comment', '2026-12-29 05:05:54.298845+00', NULL),
	('TKXD5DMF2TYOJH3B5RNWV4PVJB', 'issues', '2026-12-29 05:05:54.5416+00', NULL),
	('PRJG42IQUQLEUYHR7OGZQES6XM', 'issues', '2026-12-29 05:05:54.575475+00', NULL),
	('P52MHO36ABVYQESJKTVM5NGAJE', 'issues', '2026-12-29 05:05:54.838158+00', NULL),
	('HQN7ME42DFCQ7RAEQBXYCAO7K7', 'issues', '2026-12-29 05:05:54.83918+00', NULL),
	('SNT66RWAN4UVMMQY6V4MUU475U', 'issues', '2026-12-29 05:05:54.096392+00', NULL),
	('CC3TQFCTUUZMPHYYBDUO2R5HOV', 'issue_comment', '2026-12-29 05:05:55.104452+00', NULL),
	('I6YMZ2SENITNNBAIYWVF7JZKYZ', 'issues', '2026-12-29 05:05:55.300986+00', NULL),
	('N3GZCGBPI4AXGW4DCMV7ICNEW3', 'issue_comment', '2026-12-29 05:05:55.345983+00', NULL),
	('QEMYIN422BFO2W3CZCKJF26QM7', 'issues', '2026-12-29 05:05:54.840266+00', NULL),
	('CLFAT52GTIU6RHOTLJ42FB2SAX', 'issue_comment', '2026-12-29 05:05:55.047546+00', NULL),
	('LRMED2NG6CBTZOQ6XVPD24ZLRQ', 'issues', '2026-12-29 05:05:55.10526+00', NULL),
	('Q6FMZ3YKR2M3X37MICH5UKQIPC', 'issues', '2026-12-29 05:05:55.349353+00', NULL),
	('3EQRC3FWLP5FHIKXKKZG36RDW5', 'issues', '2026-12-29 05:05:55.346706+00', NULL),
	('3BZXAGISOKRFQFRV2OM2KJBGXW', 'issues', '2026-12-29 05:05:55.350319+00', NULL),
	('ZX7PR22QMJFLIKELUE3HXNCDJ6', 'issues', '2026-12-29 05:05:55.543722+00', NULL),
	('UBQ6Q2P3K2SB7SJ3EF3CH2HVDV', 'issue_comment', '2026-12-29 05:05:55.545414+00', NULL),
	('3LDC2SZ65YRBTDJXCVTW6TWHPP', 'issues', '2026-12-29 05:05:55.546632+00', NULL),
	('ZQG5GEFOMZMDUQWFJFWVZM5ONV', 'issues', '2026-12-29 05:05:55.547654+00', NULL),
	('RYSPQCVVGDNL3DBGARNINOMQGM', 'issues', '2026-12-29 05:05:55.548687+00', NULL),
	('5LP2W6D7CRGNWWZY5OQCB7LLGR', 'issues', '2026-12-29 05:05:55.624425+00', NULL),
	('47CR5FHZYVYRWUYQPDVBD6H4TB', 'issues', '2026-12-29 05:05:55.62595+00', NULL),
	('L2SPL6TBYFGBQU7WVT5J2O6SFP', 'issues', '2026-12-29 05:05:55.623249+00', NULL),
	('3XBZG6XIYCTW6VEA2YRIIDMXRA', 'issues', '2026-12-29 05:05:56.049386+00', NULL),
	('CV4EANJ35GX5CELTSL7RELRCHF', 'issues', '2026-12-29 05:05:56.288447+00', NULL),
	('I7W4TOPRZDLPD6F6S4QD3BB3OS', 'issues', '2026-12-29 05:05:56.347026+00', NULL),
	('LNRZHFWHM23ASVP2HPHSD67PV5', 'issue_comment', '2026-12-29 05:05:56.345389+00', NULL),
	('FXSZIL3FR7LUZZNOZYDO6WMYRR', 'issues', '2026-12-29 05:05:56.544102+00', NULL),
	('AX65INFOPOI2HGX766FJGIUG7G', 'issues', '2026-12-29 05:05:56.630878+00', NULL),
	('4CP22JLHQ3DJFLGRQLB4GUSAQY', 'issues', '2026-12-29 05:05:56.629111+00', NULL),
	('2RMOLTLTHDDNZJQOY5L27QTJAL', 'issues', '2026-12-29 05:05:56.63017+00', NULL),
	('KIHOVHLYZ3BQFNGRVOUELPNWFV', 'push', '2026-12-29 05:05:56.800244+00', NULL),
	('ENBFHLNTBSNSSRUDURHBR36O2B', 'issues', '2026-12-29 05:05:57.039855+00', NULL),
	('M4GMTXSSJYS7YLA47QOWQ5ZWPG', 'issues', '2026-12-29 05:05:56.350024+00', NULL),
	('XOPR3TPN3WAS7IXOCLFAINJUZW', 'issues', '2026-12-29 05:05:56.349236+00', NULL),
	('BPA6EQMXWWZLT3TZKMXPUNU6WI', 'issues', '2026-12-29 05:05:56.348222+00', NULL),
	('JW5WKN2LRRL22HJ7FVLTPGKS7C', 'issue_comment', '2026-12-29 05:05:56.616708+00', NULL),
	('2RCMC6BG6JGBON5GXRQS2O7NCV', 'issues', '2026-12-29 05:05:57.549484+00', NULL),
	('JLKBHZEYHAKTQPG267HBSS6RCL', 'push', '2026-12-29 05:05:57.792403+00', NULL),
	('5XKQUMQKWQLZOG33DY77H6C4LV', 'issues', '2026-12-29 05:05:58.045885+00', NULL),
	('QQQUCA6YDMRITS5JXEWQ7PULRM', 'issues', '2026-12-29 05:05:58.114701+00', NULL),
	('SDNSUA3MWF3CJTTTAFD5K54AKZ', 'issues', '2026-12-29 05:05:58.117381+00', NULL),
	('4CCN2MEQNWKKCMA5SI7FN6ZWCY', 'issues', '2026-12-29 05:05:58.120312+00', NULL),
	('LFPNHYNXI5SGKMHLQRTJFGRXQQ', 'push', '2026-12-29 05:05:58.290403+00', NULL),
	('L2XACN4QDTU7BCLFVW3D2EWDFK', 'issues', '2026-12-29 05:05:59.546573+00', NULL),
	('5LAFWU4JSMRTI46ZA6NGKC7KOS', 'issue_comment', '2026-12-29 05:05:59.548155+00', NULL),
	('QJVYXGUDKSPIWNK4PBOTLTLAFH', 'issues', '2026-12-29 05:06:00.551645+00', NULL),
	('USYY2R45YNOHHG5FMLWSCKXJLC', 'issues', '2026-12-29 05:06:01.558739+00', NULL),
	('XIILNFWLM3DEI75N24A3RN5CJ5', 'issues', '2026-12-29 05:06:01.561969+00', NULL),
	('VHX5UJ64VXRDDGKLV4S3J6WKNN', 'issue_comment', '2026-12-29 05:06:01.566497+00', NULL),
	('TOXAH5XVAILVJS4V2NA54WYN65', 'issue_comment', '2026-12-29 05:06:01.567895+00', NULL),
	('7UH6JP3YXAF7PXKY3YIBZUCYVY', 'issues', '2026-12-29 05:06:06.576535+00', '{"dejaplan_event":"issues","action":"opened","sender":{"login":"reporter","type":"User"},"installation":{"id":1001},"repository":{"id":1002,"full_name":"hashicorp/terraform-provider-google","private":false,"default_branch":"main"},"issue":{"id":1044,"number":21859,"title":"It fails","body":"Terraform v0.14.3\n+ provider registry.terraform.io/hashicorp/google v3.50.0\n\nError: Provider produced inconsistent final plan\n\nWhen expanding the plan for google_compute_url_map.main to include new values learned so far during apply, provider \"registry.terraform.io/hashicorp/google\" produced an invalid new value for .map_id: was cty.NumberIntVal(8.765432109876543211e+18), but now cty.NumberIntVal(8.765432109876543e+18).\n\nThis is a bug in the provider, which should be reported in the provider''s own issue tracker.\n","user":{"login":"reporter","type":"User"},"state":"open","comments":0,"created_at":"2026-12-29T05:06:06Z","updated_at":"2026-12-29T05:06:06Z"}}');
INSERT INTO public.feedback OVERRIDING SYSTEM VALUE VALUES
	(1, 1002, 21843, 'fixed', 'google-large-number-precision', 7945, 'disagreement', '', '/dejaplan wrong', 'maintainer', true, '2026-12-29 05:05:53+00'),
	(2, 1002, 21844, 'none', '', 0, 'miss', 'google-large-number-precision', '/dejaplan match google-large-number-precision', 'maintainer', true, '2026-12-29 05:05:53+00'),
	(3, 1002, 21847, 'fixed', 'google-large-number-precision', 7945, 'disagreement', '', '/dejaplan duplicate #21846', 'maintainer', true, '2026-12-29 05:05:55+00'),
	(4, 1002, 21848, 'fixed', 'google-large-number-precision', 7945, 'disagreement', '', 'removed the label possible-duplicate', 'maintainer', false, '2026-12-29 05:05:55.543722+00'),
	(5, 1002, 21848, 'fixed', 'google-large-number-precision', 7945, 'disagreement', '', 'deleted the comment', 'maintainer', false, '2026-12-29 05:05:55.545414+00');
INSERT INTO public.imports VALUES
	(1002, 1, NULL, 9, '2026-11-29 05:05:52+00', '', '2026-12-29 05:05:52.384692+00');
INSERT INTO public.issue_keys VALUES
	(1002, 'attribute|google|map_id', '2026-11-29 05:05:52+00', 21838),
	(1002, 'exact|google_compute_url_map|map_id|value_changed', '2026-11-29 05:05:52+00', 21838),
	(1002, 'resource|google_compute_url_map', '2026-11-29 05:05:52+00', 21838),
	(1002, 'service|google_compute|inconsistent_final_plan|value_changed', '2026-11-29 05:05:52+00', 21838),
	(1002, 'signature|google-large-number-precision|fixed', '2026-11-29 05:05:52+00', 21838),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|number_precision', '2026-11-29 05:05:52+00', 21838),
	(1002, 'attribute|google|map_id', '2026-11-29 05:05:52+00', 21839),
	(1002, 'exact|google_compute_url_map|map_id|value_changed', '2026-11-29 05:05:52+00', 21839),
	(1002, 'resource|google_compute_url_map', '2026-11-29 05:05:52+00', 21839),
	(1002, 'service|google_compute|inconsistent_final_plan|value_changed', '2026-11-29 05:05:52+00', 21839),
	(1002, 'signature|google-large-number-precision|fixed', '2026-11-29 05:05:52+00', 21839),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|number_precision', '2026-11-29 05:05:52+00', 21839),
	(1002, 'attribute|google|map_id', '2026-11-29 05:05:52+00', 21841),
	(1002, 'exact|google_compute_url_map|map_id|value_changed', '2026-11-29 05:05:52+00', 21841),
	(1002, 'resource|google_compute_url_map', '2026-11-29 05:05:52+00', 21841),
	(1002, 'service|google_compute|inconsistent_final_plan|value_changed', '2026-11-29 05:05:52+00', 21841),
	(1002, 'signature|google-large-number-precision|fixed', '2026-11-29 05:05:52+00', 21841),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|number_precision', '2026-11-29 05:05:52+00', 21841),
	(1002, 'attribute|google|map_id', '2026-12-29 05:05:52+00', 21842),
	(1002, 'exact|google_compute_url_map|map_id|value_changed', '2026-12-29 05:05:52+00', 21842),
	(1002, 'resource|google_compute_url_map', '2026-12-29 05:05:52+00', 21842),
	(1002, 'service|google_compute|inconsistent_final_plan|value_changed', '2026-12-29 05:05:52+00', 21842),
	(1002, 'signature|google-large-number-precision|fixed', '2026-12-29 05:05:52+00', 21842),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|number_precision', '2026-12-29 05:05:52+00', 21842),
	(1002, 'attribute|google|map_id', '2026-12-29 05:05:52+00', 21843),
	(1002, 'exact|google_compute_url_map|map_id|value_changed', '2026-12-29 05:05:52+00', 21843),
	(1002, 'resource|google_compute_url_map', '2026-12-29 05:05:52+00', 21843),
	(1002, 'service|google_compute|inconsistent_final_plan|value_changed', '2026-12-29 05:05:52+00', 21843),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|number_precision', '2026-12-29 05:05:52+00', 21843),
	(1002, 'signature|google-large-number-precision|fixed', '2026-12-29 05:05:53+00', 21844),
	(1002, 'attribute|google|map_id', '2026-12-29 05:05:54+00', 21845),
	(1002, 'exact|google_compute_url_map|map_id|value_changed', '2026-12-29 05:05:54+00', 21845),
	(1002, 'resource|google_compute_url_map', '2026-12-29 05:05:54+00', 21845),
	(1002, 'service|google_compute|inconsistent_final_plan|value_changed', '2026-12-29 05:05:54+00', 21845),
	(1002, 'signature|google-large-number-precision|fixed', '2026-12-29 05:05:54+00', 21845),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|number_precision', '2026-12-29 05:05:54+00', 21845),
	(1002, 'attribute|google|message_retention_duration', '2026-12-29 05:05:54+00', 21846),
	(1002, 'exact|google_pubsub_topic|message_retention_duration|value_changed', '2026-12-29 05:05:54+00', 21846),
	(1002, 'resource|google_pubsub_topic', '2026-12-29 05:05:54+00', 21846),
	(1002, 'service|google_pubsub|inconsistent_result|value_changed', '2026-12-29 05:05:54+00', 21846),
	(1002, 'violation|google|inconsistent_result|value_changed|same_time', '2026-12-29 05:05:54+00', 21846),
	(1002, 'attribute|google|map_id', '2026-12-29 05:05:54+00', 21847),
	(1002, 'exact|google_compute_url_map|map_id|value_changed', '2026-12-29 05:05:54+00', 21847),
	(1002, 'resource|google_compute_url_map', '2026-12-29 05:05:54+00', 21847),
	(1002, 'service|google_compute|inconsistent_final_plan|value_changed', '2026-12-29 05:05:54+00', 21847),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|number_precision', '2026-12-29 05:05:54+00', 21847),
	(1002, 'attribute|google|map_id', '2026-12-29 05:05:55+00', 21848),
	(1002, 'exact|google_compute_url_map|map_id|value_changed', '2026-12-29 05:05:55+00', 21848),
	(1002, 'resource|google_compute_url_map', '2026-12-29 05:05:55+00', 21848),
	(1002, 'service|google_compute|inconsistent_final_plan|value_changed', '2026-12-29 05:05:55+00', 21848),
	(1002, 'signature|google-large-number-precision|fixed', '2026-12-29 05:05:55+00', 21848),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|number_precision', '2026-12-29 05:05:55+00', 21848),
	(1002, 'attribute|google|map_id', '2026-12-29 05:05:55+00', 21849),
	(1002, 'exact|google_compute_url_map|map_id|value_changed', '2026-12-29 05:05:55+00', 21849),
	(1002, 'resource|google_compute_url_map', '2026-12-29 05:05:55+00', 21849),
	(1002, 'service|google_compute|inconsistent_final_plan|value_changed', '2026-12-29 05:05:55+00', 21849),
	(1002, 'signature|google-large-number-precision|fixed', '2026-12-29 05:05:55+00', 21849),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|number_precision', '2026-12-29 05:05:55+00', 21849),
	(1002, 'attribute|google|map_id', '2026-12-29 05:05:56+00', 21852),
	(1002, 'exact|google_compute_url_map|map_id|value_changed', '2026-12-29 05:05:56+00', 21852),
	(1002, 'resource|google_compute_url_map', '2026-12-29 05:05:56+00', 21852),
	(1002, 'service|google_compute|inconsistent_final_plan|value_changed', '2026-12-29 05:05:56+00', 21852),
	(1002, 'signature|google-large-number-precision|known', '2026-12-29 05:05:56+00', 21852),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|number_precision', '2026-12-29 05:05:56+00', 21852),
	(1002, 'attribute|google|map_id', '2026-12-29 05:05:56+00', 21853),
	(1002, 'exact|google_compute_url_map|map_id|value_changed', '2026-12-29 05:05:56+00', 21853),
	(1002, 'resource|google_compute_url_map', '2026-12-29 05:05:56+00', 21853),
	(1002, 'service|google_compute|inconsistent_final_plan|value_changed', '2026-12-29 05:05:56+00', 21853),
	(1002, 'signature|google-large-number-precision|fixed', '2026-12-29 05:05:56+00', 21853),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|number_precision', '2026-12-29 05:05:56+00', 21853),
	(1002, 'attribute|google|map_id', '2026-12-29 05:05:57+00', 21854),
	(1002, 'exact|google_compute_url_map|map_id|value_changed', '2026-12-29 05:05:57+00', 21854),
	(1002, 'resource|google_compute_url_map', '2026-12-29 05:05:57+00', 21854),
	(1002, 'service|google_compute|inconsistent_final_plan|value_changed', '2026-12-29 05:05:57+00', 21854),
	(1002, 'signature|google-large-number-precision|fixed', '2026-12-29 05:05:57+00', 21854),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|number_precision', '2026-12-29 05:05:57+00', 21854),
	(1002, 'attribute|google|map_id', '2026-12-29 05:05:57+00', 21855),
	(1002, 'exact|google_compute_url_map|map_id|value_changed', '2026-12-29 05:05:57+00', 21855),
	(1002, 'resource|google_compute_url_map', '2026-12-29 05:05:57+00', 21855),
	(1002, 'service|google_compute|inconsistent_final_plan|value_changed', '2026-12-29 05:05:57+00', 21855),
	(1002, 'signature|google-large-number-precision|fixed', '2026-12-29 05:05:57+00', 21855),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|number_precision', '2026-12-29 05:05:57+00', 21855),
	(1002, 'attribute|google|map_id', '2026-12-29 05:05:58+00', 21856),
	(1002, 'exact|google_compute_url_map|map_id|value_changed', '2026-12-29 05:05:58+00', 21856),
	(1002, 'resource|google_compute_url_map', '2026-12-29 05:05:58+00', 21856),
	(1002, 'service|google_compute|inconsistent_final_plan|value_changed', '2026-12-29 05:05:58+00', 21856),
	(1002, 'signature|google-large-number-precision|fixed', '2026-12-29 05:05:58+00', 21856),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|number_precision', '2026-12-29 05:05:58+00', 21856),
	(1002, 'attribute|google|map_id', '2026-12-29 05:05:59+00', 21857),
	(1002, 'exact|google_compute_url_map|map_id|value_changed', '2026-12-29 05:05:59+00', 21857),
	(1002, 'resource|google_compute_url_map', '2026-12-29 05:05:59+00', 21857),
	(1002, 'service|google_compute|inconsistent_final_plan|value_changed', '2026-12-29 05:05:59+00', 21857),
	(1002, 'signature|google-large-number-precision|fixed', '2026-12-29 05:05:59+00', 21857),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|number_precision', '2026-12-29 05:05:59+00', 21857),
	(1002, 'attribute|google|map_id', '2026-11-29 05:05:52+00', 21840),
	(1002, 'exact|google_compute_url_map|map_id|value_changed', '2026-11-29 05:05:52+00', 21840),
	(1002, 'resource|google_compute_url_map', '2026-11-29 05:05:52+00', 21840),
	(1002, 'service|google_compute|inconsistent_final_plan|value_changed', '2026-11-29 05:05:52+00', 21840),
	(1002, 'signature|google-large-number-precision|regression', '2026-11-29 05:05:52+00', 21840),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|number_precision', '2026-11-29 05:05:52+00', 21840);
INSERT INTO public.labels VALUES
	(1002, 21842, 'inconsistent-plan', 'ours'),
	(1002, 21842, 'fix-released', 'ours'),
	(1002, 21842, 'possible-duplicate', 'ours'),
	(1002, 21843, 'inconsistent-plan', 'ours'),
	(1002, 21844, 'fix-released', 'ours'),
	(1002, 21844, 'possible-duplicate', 'ours'),
	(1002, 21845, 'inconsistent-plan', 'ours'),
	(1002, 21845, 'fix-released', 'ours'),
	(1002, 21845, 'possible-duplicate', 'ours'),
	(1002, 21846, 'inconsistent-plan', 'ours'),
	(1002, 21847, 'inconsistent-plan', 'ours'),
	(1002, 21847, 'possible-duplicate', 'ours'),
	(1002, 21848, 'inconsistent-plan', 'ours'),
	(1002, 21848, 'fix-released', 'ours'),
	(1002, 21848, 'possible-duplicate', 'declined'),
	(1002, 21849, 'inconsistent-plan', 'ours'),
	(1002, 21849, 'fix-released', 'ours'),
	(1002, 21849, 'possible-duplicate', 'ours'),
	(1002, 21852, 'inconsistent-plan', 'ours'),
	(1002, 21852, 'known-issue', 'ours'),
	(1002, 21852, 'needs-version', 'ours'),
	(1002, 21852, 'possible-duplicate', 'ours'),
	(1002, 21853, 'inconsistent-plan', 'ours'),
	(1002, 21853, 'fix-released', 'ours'),
	(1002, 21853, 'possible-duplicate', 'ours'),
	(1002, 21856, 'inconsistent-plan', 'ours'),
	(1002, 21856, 'fix-released', 'ours'),
	(1002, 21856, 'possible-duplicate', 'ours');
INSERT INTO public.orders VALUES
	(1016, 1002, 21843, 'maintainer', '2026-12-29 05:05:53+00', NULL, false, ''),
	(1018, 1002, 21844, 'maintainer', '2026-12-29 05:05:53+00', NULL, false, ''),
	(1022, 1002, 21845, 'maintainer', '2026-12-29 05:05:54+00', NULL, false, ''),
	(1026, 1002, 21847, 'maintainer', '2026-12-29 05:05:55+00', NULL, false, ''),
	(1040, 1002, 21841, 'maintainer', '2026-12-29 05:05:59+00', NULL, true, ''),
	(1043, 1002, 21853, 'maintainer', '2026-12-29 05:06:01+00', '[{"verb": "wrong"}]', false, '');
INSERT INTO public.replies VALUES
	(1002, 21842, 1013, '<!-- dejaplan -->
Thanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).

It is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.

**Workaround**

If you cannot change the provider''s version yet, go back to Terraform 0.13 for now.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, '2026-12-29 05:05:52.892524+00', false),
	(1002, 21841, NULL, '', 0, NULL, false),
	(1002, 21843, 1015, '<!-- dejaplan -->
An earlier note here no longer applies to this report. Please disregard it.', 0, '2026-12-29 05:05:53.143263+00', false),
	(1002, 21844, 1019, '<!-- dejaplan -->
Thanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).

It is fixed in `google` provider 3.51.1. You are on `3.0.0`, so **please upgrade to 3.51.1 or later**.

**Workaround**

If you cannot change the provider''s version yet, go back to Terraform 0.13 for now.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, '2026-12-29 05:05:54.132062+00', false),
	(1002, 21845, 1021, '<!-- dejaplan -->
Thanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).

It is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.

**Workaround**

If you cannot change the provider''s version yet, go back to Terraform 0.13 for now.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, '2026-12-29 05:05:54.382574+00', false),
	(1002, 21847, 1025, '<!-- dejaplan -->
Thanks for the report. A maintainer has linked it to #21846. You can subscribe to #21846 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, '2026-12-29 05:05:55.127025+00', false),
	(1002, 21848, 1028, '<!-- dejaplan -->
Thanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).

It is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.

**Workaround**

If you cannot change the provider''s version yet, go back to Terraform 0.13 for now.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, '2026-12-29 05:05:55.638633+00', true),
	(1002, 21852, 1033, '<!-- dejaplan -->
Thanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).

It is fixed in `google` provider 3.51.1. If you are on an earlier version, please upgrade. If you are on that version or later, please tell us, since the bug may be back. **Which version are you on?** The output of `terraform version` shows it.

**Workaround**

If you cannot change the provider''s version yet, go back to Terraform 0.13 for now.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, '2026-12-29 05:05:56.632472+00', false),
	(1002, 21853, 1035, '<!-- dejaplan -->
Thanks for the report. This is a known bug: **Large numeric ids come back rounded** (#7945).

It is fixed in `google` provider 3.51.1. You are on `3.50.0`, so **please upgrade to 3.51.1 or later**.

**Workaround**

If you cannot change the provider''s version yet, go back to Terraform 0.13 for now.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, '2026-12-29 05:05:56.912528+00', false);
INSERT INTO public.repository_labels VALUES
	(1002, 'inconsistent-plan'),
	(1002, 'fix-released'),
	(1002, 'possible-duplicate'),
	(1002, 'known-issue'),
	(1002, 'needs-version');
INSERT INTO public.river_job VALUES
	(106, 'scheduled', 0, 180, '2026-12-29 05:05:59.552898+00', '2026-12-29 05:05:59.544961+00', NULL, '2026-12-29 06:05:58.113439+00', 1, '{"cause": "bot apply", "number": 21839, "repository_id": 1002}', NULL, NULL, 'reconcile', '{"snoozes": 1}', 'bulk', '{}', NULL, NULL),
	(107, 'scheduled', 0, 180, '2026-12-29 05:05:59.552898+00', '2026-12-29 05:05:59.544961+00', NULL, '2026-12-29 06:05:58.111294+00', 1, '{"cause": "bot apply", "number": 21840, "repository_id": 1002}', NULL, NULL, 'reconcile', '{"snoozes": 1}', 'bulk', '{}', NULL, NULL),
	(110, 'scheduled', 0, 180, '2026-12-29 05:05:59.567658+00', '2026-12-29 05:05:59.550752+00', NULL, '2026-12-29 06:05:58.111296+00', 1, '{"cause": "issues.opened, delivery L2XACN4QDTU7BCLFVW3D2EWDFK", "number": 21857, "repository_id": 1002}', NULL, NULL, 'reconcile', '{"snoozes": 1}', 'live', '{}', NULL, NULL),
	(111, 'scheduled', 0, 180, '2026-12-29 05:05:59.588401+00', '2026-12-29 05:05:59.576627+00', NULL, '2026-12-29 06:05:58.111408+00', 1, '{"cause": "issue_comment.created, delivery 5LAFWU4JSMRTI46ZA6NGKC7KOS", "number": 21841, "repository_id": 1002}', NULL, NULL, 'reconcile', '{"snoozes": 1}', 'live', '{}', NULL, NULL),
	(134, 'available', 0, 180, '2026-12-29 05:06:03.411032+00', '2026-12-29 05:06:01.590878+00', NULL, '2026-12-29 05:06:03.647697+00', 1, '{"cause": "issue_comment.created, delivery TOXAH5XVAILVJS4V2NA54WYN65", "number": 21853, "repository_id": 1002}', NULL, NULL, 'reconcile', '{"snoozes": 8}', 'live', '{}', NULL, NULL),
	(135, 'available', 0, 180, '2026-12-29 05:06:03.411032+00', '2026-12-29 05:06:01.610409+00', NULL, '2026-12-29 05:06:03.533744+00', 1, '{"cause": "issue_comment.created, delivery VHX5UJ64VXRDDGKLV4S3J6WKNN", "number": 21852, "repository_id": 1002}', NULL, NULL, 'reconcile', '{"snoozes": 8}', 'live', '{}', NULL, NULL),
	(131, 'available', 0, 180, '2026-12-29 05:06:03.303603+00', '2026-12-29 05:06:01.566124+00', NULL, '2026-12-29 05:06:03.564814+00', 1, '{"cause": "issues.opened, delivery USYY2R45YNOHHG5FMLWSCKXJLC", "number": 21858, "repository_id": 1002}', NULL, NULL, 'reconcile', '{"snoozes": 8}', 'live', '{}', NULL, NULL),
	(133, 'available', 0, 180, '2026-12-29 05:06:03.514726+00', '2026-12-29 05:06:01.586064+00', NULL, '2026-12-29 05:06:03.806201+00', 1, '{"cause": "issues.edited, delivery XIILNFWLM3DEI75N24A3RN5CJ5", "number": 21851, "repository_id": 1002}', NULL, NULL, 'reconcile', '{"snoozes": 8}', 'live', '{}', NULL, NULL),
	(141, 'available', 0, 180, NULL, '2026-12-29 05:06:06.576534+00', NULL, '2026-12-29 05:06:06.576534+00', 1, '{"guids": ["7UH6JP3YXAF7PXKY3YIBZUCYVY"]}', NULL, NULL, 'batch', '{}', 'live', '{}', NULL, NULL),
	(136, 'available', 0, 180, NULL, '2026-12-29 05:06:03.570047+00', NULL, '2026-12-29 05:06:03.570047+00', 1, '{"cause": "catalog", "number": 21838, "rejudging": true, "repository_id": 1002}', NULL, NULL, 'reconcile', '{}', 'bulk', '{}', NULL, NULL),
	(137, 'available', 0, 180, NULL, '2026-12-29 05:06:03.570047+00', NULL, '2026-12-29 05:06:03.570047+00', 1, '{"cause": "#1 changed", "number": 21854, "indirect": true, "repository_id": 1002}', NULL, NULL, 'reconcile', '{}', 'bulk', '{}', NULL, NULL),
	(138, 'available', 0, 180, NULL, '2026-12-29 05:06:03.570047+00', NULL, '2026-12-29 05:06:03.570047+00', 1, '{"late": true, "cause": "issues.edited", "number": 21842, "repository_id": 1002}', NULL, NULL, 'reconcile', '{}', 'bulk', '{}', NULL, NULL),
	(139, 'available', 0, 180, NULL, '2026-12-29 05:06:03.570047+00', NULL, '2026-12-29 05:06:03.570047+00', 1, '{"cause": "sweep", "number": 21843, "reread": true, "repository_id": 1002}', NULL, NULL, 'reconcile', '{}', 'bulk', '{}', NULL, NULL),
	(140, 'available', 0, 180, NULL, '2026-12-29 05:06:03.570047+00', NULL, '2026-12-29 05:06:03.570047+00', 1, '{"cause": "import", "quiet": true, "number": 21855, "repository_id": 1002}', NULL, NULL, 'reconcile', '{}', 'bulk', '{}', NULL, NULL);
INSERT INTO public.settings VALUES
	(1002, 'mode: comment
hourly_cap: 1', '', false, '2026-12-29 05:05:58.296527+00', '2026-12-29 05:05:58.293878+00');
INSERT INTO public.signatures VALUES
	('951e0a53b9301e70', 'google-large-number-precision', 'Large numeric ids come back rounded', 'hashicorp/terraform-provider-google#7945', 'google/google-large-number-precision.yaml', 'title: Large numeric ids come back rounded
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
');
SELECT pg_catalog.setval('public.actions_id_seq', 28, true);
SELECT pg_catalog.setval('public.feedback_id_seq', 5, true);
SELECT pg_catalog.setval('public.requests_id_seq', 1, false);
SELECT pg_catalog.setval('public.river_job_id_seq', 141, true);
SELECT pg_catalog.setval('public.river_notification_id_seq', 1, false);
