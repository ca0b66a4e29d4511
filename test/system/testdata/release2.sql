-- The rows of a database that the second release (commit 1e20377, schema 14) wrote, from pg_dump
-- --data-only, less those that triggers derive. release2.json has the same issues as GitHub showed them.
INSERT INTO public.installations VALUES
	(1001, 'active', '-infinity', '2026-12-30 07:35:56.520162+00', '2026-12-30 07:35:54.431372+00', '-infinity', 0, 5000, 4910, '2026-12-30 08:35:49+00');
INSERT INTO public.repositories VALUES
	(1002, 1001, 'hashicorp/terraform-provider-google', false, false, '2026-12-30 07:35:49.778587+00', '2026-12-30 07:35:49.755551+00', 'main', NULL, '-infinity', true);
INSERT INTO public.actions OVERRIDING SYSTEM VALUE VALUES
	(1, 1001, 1002, 21838, 'add_labels', 'inconsistent-plan', 'issues.opened, delivery THZMYQEVIUJDOOXVSRYE6JDRC7', '2026-12-30 07:35:50.132018+00', 'done', '', 'reporter'),
	(2, 1001, 1002, 21839, 'post_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `disk` on `google_disk`, and looks like the same problem as #21838.

You can subscribe to #21838 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery OFO2U2TZZCQRZO53PTPGVSWUMU', '2026-12-30 07:35:50.377523+00', 'done', '', 'reporter'),
	(3, 1001, 1002, 21839, 'add_labels', 'inconsistent-plan, possible-duplicate', 'issues.opened, delivery OFO2U2TZZCQRZO53PTPGVSWUMU', '2026-12-30 07:35:50.395488+00', 'done', '', 'reporter'),
	(4, 1001, 1002, 21840, 'add_labels', 'inconsistent-plan', 'issues.opened, delivery GNV4CUUMBES4PPELRRENQ36SKY', '2026-12-30 07:35:50.588198+00', 'done', '', 'reporter'),
	(5, 1001, 1002, 21841, 'post_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `pool` on `google_pool`, and looks like the same problem as #21840.

You can subscribe to #21840 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery 7OEHBVS5WGBRJY73ZLKTAT6QVO', '2026-12-30 07:35:50.865977+00', 'done', '', 'reporter'),
	(6, 1001, 1002, 21841, 'add_labels', 'inconsistent-plan, possible-duplicate', 'issues.opened, delivery 7OEHBVS5WGBRJY73ZLKTAT6QVO', '2026-12-30 07:35:50.882609+00', 'done', '', 'reporter'),
	(7, 1001, 1002, 21842, 'add_labels', 'inconsistent-plan', 'issues.opened, delivery EPFRGNHNQ7VK2XZWV3F2A75GMG', '2026-12-30 07:35:51.43875+00', 'done', '', 'reporter'),
	(8, 1001, 1002, 21843, 'post_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `topic` on `google_topic`, and looks like the same problem as #21842.

You can subscribe to #21842 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery FVPFMJ5B7LVW5WSERTKKBDSIQ6', '2026-12-30 07:35:51.695211+00', 'done', '', 'reporter'),
	(9, 1001, 1002, 21843, 'add_labels', 'inconsistent-plan, possible-duplicate', 'issues.opened, delivery FVPFMJ5B7LVW5WSERTKKBDSIQ6', '2026-12-30 07:35:51.714928+00', 'done', '', 'reporter'),
	(10, 1001, 1002, 21844, 'add_labels', 'inconsistent-plan', 'issues.opened, delivery 7MXIPQ4ZDVZZJKWE6UQRIIUFX4', '2026-12-30 07:35:51.901708+00', 'done', '', 'reporter'),
	(11, 1001, 1002, 21845, 'post_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `queue` on `google_queue`, and looks like the same problem as #21844.

You can subscribe to #21844 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery 65GM2UGMN5A6GTFDQIBIEHCGRR', '2026-12-30 07:35:52.14488+00', 'done', '', 'reporter'),
	(12, 1001, 1002, 21845, 'add_labels', 'inconsistent-plan, possible-duplicate', 'issues.opened, delivery 65GM2UGMN5A6GTFDQIBIEHCGRR', '2026-12-30 07:35:52.154632+00', 'done', '', 'reporter'),
	(13, 1001, 1002, 21846, 'add_labels', 'inconsistent-plan', 'issues.opened, delivery EBPH67UXQC5D3DY7MHWCZ3LKND', '2026-12-30 07:35:52.424162+00', 'done', '', 'reporter'),
	(14, 1001, 1002, 21847, 'post_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `table` on `google_table`, and looks like the same problem as #21846.

You can subscribe to #21846 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery UXPVXAEX45ETJXNGMXD4O3IA4W', '2026-12-30 07:35:52.626311+00', 'done', '', 'reporter'),
	(15, 1001, 1002, 21847, 'add_labels', 'inconsistent-plan, possible-duplicate', 'issues.opened, delivery UXPVXAEX45ETJXNGMXD4O3IA4W', '2026-12-30 07:35:52.642508+00', 'done', '', 'reporter'),
	(16, 1001, 1002, 21848, 'post_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `disk` on `google_disk`, and looks like the same problem as #21838.

You can subscribe to #21838 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery OE2263Q4VVULQ44XKDN27LR5UM', '2026-12-30 07:35:52.905795+00', 'done', '', 'reporter'),
	(17, 1001, 1002, 21848, 'add_labels', 'inconsistent-plan, possible-duplicate', 'issues.opened, delivery OE2263Q4VVULQ44XKDN27LR5UM', '2026-12-30 07:35:52.915238+00', 'done', '', 'reporter'),
	(18, 1001, 1002, 21839, 'edit_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `disk` on `google_disk`, and looks like the same problem as #21838.

**There may be a workaround** in [a comment](https://github.example/hashicorp/terraform-provider-google/issues/21838#issuecomment-1025) on #21838. It is not a maintainer''s advice.

You can subscribe to #21838 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', '#21838 changed', '2026-12-30 07:35:53.308946+00', 'done', '', ''),
	(19, 1001, 1002, 21843, 'edit_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `topic` on `google_topic`, and looks like the same problem as #21842.

**A maintainer describes a workaround** in [a comment](https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1026) on #21842.

You can subscribe to #21842 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', '#21838 changed', '2026-12-30 07:35:53.423745+00', 'done', '', ''),
	(20, 1001, 1002, 21846, 'react', 'comment 1027', '#21838 changed', '2026-12-30 07:35:53.502336+00', 'done', '', 'maintainer'),
	(21, 1001, 1002, 21847, 'edit_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `table` on `google_table`, and looks like the same problem as #21846.

**Workaround**

From a maintainer:

> Use the token hunter2.

You can subscribe to #21846 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', '#21842 changed', '2026-12-30 07:35:53.642798+00', 'done', '', ''),
	(23, 1001, 1002, 21849, 'add_labels', 'inconsistent-plan', 'issues.opened, delivery U5KLM5VJ63DF2AED6SQFP6T4QY', '2026-12-30 07:35:53.920797+00', 'done', '', 'reporter'),
	(22, 1001, 1002, 21848, 'edit_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `disk` on `google_disk`, and looks like the same problem as #21838.

**There may be a workaround** in [a comment](https://github.example/hashicorp/terraform-provider-google/issues/21838#issuecomment-1025) on #21838. It is not a maintainer''s advice.

You can subscribe to #21838 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', '#21842 changed', '2026-12-30 07:35:53.750261+00', 'done', '', ''),
	(26, 1001, 1002, 21850, 'edit_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `vault` on `google_vault`, and looks like the same problem as #21849.

**A fix has been [merged](https://github.example/hashicorp/terraform-provider-google/pull/21851), but is not in a release yet.**

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', '#21849 changed', '2026-12-30 07:35:54.404161+00', 'done', '', ''),
	(27, 1001, 1002, 21850, 'add_labels', 'known-issue', '#21849 changed', '2026-12-30 07:35:54.409606+00', 'done', '', ''),
	(38, 1001, 1002, 21845, 'edit_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `queue` on `google_queue`, and looks like the same problem as #21844.

#21844 is closed, so please keep any new details here.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', '#21842 changed', '2026-12-30 07:35:56.515524+00', 'done', '', ''),
	(24, 1001, 1002, 21850, 'post_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `vault` on `google_vault`, and looks like the same problem as #21849.

You can subscribe to #21849 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery V4HFLORVTHCQEFDDHZ3CEX7K5U', '2026-12-30 07:35:54.128914+00', 'done', '', 'reporter'),
	(25, 1001, 1002, 21850, 'add_labels', 'inconsistent-plan, possible-duplicate', 'issues.opened, delivery V4HFLORVTHCQEFDDHZ3CEX7K5U', '2026-12-30 07:35:54.137501+00', 'done', '', 'reporter'),
	(28, 1001, 1002, 21850, 'edit_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `vault` on `google_vault`, and looks like the same problem as #21849.

It is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/releases/tag/v6.30.0). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', '#21849 changed', '2026-12-30 07:35:55.071921+00', 'done', '', ''),
	(29, 1001, 1002, 21850, 'add_labels', 'fix-released', '#21849 changed', '2026-12-30 07:35:55.08429+00', 'done', '', ''),
	(30, 1001, 1002, 21850, 'remove_label', 'known-issue', '#21849 changed', '2026-12-30 07:35:55.097931+00', 'done', '', ''),
	(31, 1001, 1002, 21850, 'post_notice', '<!-- dejaplan: release -->
**The fix for this has been released,** in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/releases/tag/v6.30.0). You reported it on `6.29.1`, so please upgrade to 6.30.0 or later. If you still get the error then, please say so here.

<sub>This is an automatic notice from Dejaplan, and is sent once.</sub>', '#21849 changed', '2026-12-30 07:35:55.102732+00', 'done', '', ''),
	(32, 1001, 1002, 21841, 'edit_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `pool` on `google_pool`, and looks like the same problem as #21840.

It is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1033). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', '#21840 changed', '2026-12-30 07:35:56.337572+00', 'done', '', ''),
	(33, 1001, 1002, 21841, 'add_labels', 'fix-released', '#21840 changed', '2026-12-30 07:35:56.350008+00', 'done', '', ''),
	(34, 1001, 1002, 21841, 'post_notice', '<!-- dejaplan: release -->
**The fix for this has been released,** in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1033). You reported it on `6.29.1`, so please upgrade to 6.30.0 or later. If you still get the error then, please say so here.

<sub>This is an automatic notice from Dejaplan, and is sent once.</sub>', '#21840 changed', '2026-12-30 07:35:56.362544+00', 'done', '', ''),
	(35, 1001, 1002, 21843, 'edit_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `topic` on `google_topic`, and looks like the same problem as #21842.

It is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1034). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.

**A maintainer describes a workaround** in [a comment](https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1026) on #21842.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', '#21842 changed', '2026-12-30 07:35:56.453831+00', 'done', '', ''),
	(36, 1001, 1002, 21843, 'add_labels', 'fix-released', '#21842 changed', '2026-12-30 07:35:56.45783+00', 'done', '', ''),
	(37, 1001, 1002, 21843, 'post_notice', '<!-- dejaplan: release -->
**The fix for this has been released,** in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1034). You reported it on `6.29.1`, so please upgrade to 6.30.0 or later. If you still get the error then, please say so here.

<sub>This is an automatic notice from Dejaplan, and is sent once.</sub>', '#21842 changed', '2026-12-30 07:35:56.465181+00', 'done', '', '');
INSERT INTO public.catalog_revisions VALUES
	('eec6a3098db7f4a8', '2026-12-30 07:35:49.710401+00');
INSERT INTO public.catalog_source VALUES
	('', '', '', '[]', '[{"path": "other.yaml", "source": "title: Another bug\ncanonical: acme/upstream#1\nproviders: acme\nmatch: {attribute: other}\nexamples: {match: x}"}]', true);
INSERT INTO public.issues VALUES
	(1002, 21838, 1008, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_disk.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .disk: was cty.StringVal("Adisk"), but now cty.StringVal("adisk").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:35:50+00', '2026-12-30 07:35:53+00', NULL, '', false, '{inconsistent-plan}', '-infinity', '2026-12-30 07:35:50.140524+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "new"}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:50Z"}, "comment": {"gist": {"verdict": "new"}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:50Z"}, "awaits_fix_of": 21838}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21838', NULL, '{"stranger": false}', false),
	(1002, 21839, 1009, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_disk.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .disk: was cty.StringVal("Adisk"), but now cty.StringVal("adisk").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:35:50+00', '2026-12-30 07:35:50+00', NULL, '', false, '{inconsistent-plan,possible-duplicate}', '2026-12-30 07:35:53.193274+00', '2026-12-30 07:35:50.412932+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "new", "original": 21838}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:50Z"}, "comment": {"gist": {"verdict": "new", "original": 21838}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:50Z"}, "awaits_fix_of": 21838}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21839', NULL, NULL, false),
	(1002, 21840, 1011, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_pool.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .pool: was cty.StringVal("Apool"), but now cty.StringVal("apool").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:35:50+00', '2026-12-30 07:35:56+00', '2026-12-30 07:35:56+00', '', false, '{inconsistent-plan}', '2026-12-30 07:35:56.096218+00', '2026-12-30 07:35:50.598649+00', true, false, '', '', '', false, NULL, false, '{}', 2951800680, NULL, true, NULL, NULL, NULL, '{"at": "2026-12-30T07:35:56Z", "by": {"type": "User", "login": "maintainer"}}', 'https://github.example/hashicorp/terraform-provider-google/issues/21840', NULL, '{"maintainer": true}', false),
	(1002, 21841, 1012, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_pool.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .pool: was cty.StringVal("Apool"), but now cty.StringVal("apool").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:35:50+00', '2026-12-30 07:35:56+00', NULL, '', false, '{inconsistent-plan,possible-duplicate,fix-released}', '-infinity', '2026-12-30 07:35:56.364026+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "new", "original": 21840}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:50Z"}, "comment": {"gist": {"verdict": "new", "original": 21840}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:50Z"}}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21841', NULL, NULL, true),
	(1002, 21842, 1014, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_topic.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .topic: was cty.StringVal("Atopic"), but now cty.StringVal("atopic").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:35:51+00', '2026-12-30 07:35:56+00', '2026-12-30 07:35:56+00', '', false, '{inconsistent-plan}', '2026-12-30 07:35:56.014793+00', '2026-12-30 07:35:51.450093+00', true, false, '', '', '', false, NULL, false, '{}', 2951800680, NULL, true, NULL, NULL, NULL, '{"at": "2026-12-30T07:35:56Z", "by": {"type": "User", "login": "maintainer"}}', 'https://github.example/hashicorp/terraform-provider-google/issues/21842', NULL, '{"maintainer": true}', false),
	(1002, 21846, 1020, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_table.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .table: was cty.StringVal("Atable"), but now cty.StringVal("atable").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:35:52+00', '2026-12-30 07:35:53+00', NULL, '', false, '{inconsistent-plan}', '2026-12-30 07:35:53.476264+00', '2026-12-30 07:35:52.437052+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "new"}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:52Z"}, "comment": {"gist": {"verdict": "new"}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:52Z"}, "awaits_fix_of": 21846}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21846', NULL, NULL, false),
	(1002, 21845, 1018, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_queue.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .queue: was cty.StringVal("Aqueue"), but now cty.StringVal("aqueue").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:35:52+00', '2026-12-30 07:35:52+00', NULL, '', false, '{inconsistent-plan,possible-duplicate}', '2026-12-30 07:35:56.486945+00', '2026-12-30 07:35:52.170416+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "new", "original": 21844}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:52Z"}, "comment": {"gist": {"verdict": "new", "original": 21844}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:52Z"}, "awaits_fix_of": 21844}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21845', NULL, NULL, false),
	(1002, 21844, 1017, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_queue.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .queue: was cty.StringVal("Aqueue"), but now cty.StringVal("aqueue").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:35:51+00', '2026-12-30 07:35:56+00', '2026-12-30 07:35:56+00', '', false, '{inconsistent-plan}', '2026-12-30 07:35:56.018643+00', '2026-12-30 07:35:51.904676+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "new"}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:51Z"}, "comment": {"gist": {"verdict": "new"}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:51Z"}, "awaits_fix_of": 21844}', 2951800680, NULL, true, NULL, NULL, NULL, '{"at": "2026-12-30T07:35:56Z", "by": {"type": "User", "login": "maintainer"}}', 'https://github.example/hashicorp/terraform-provider-google/issues/21844', NULL, NULL, false),
	(1002, 21848, 1023, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_disk.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .disk: was cty.StringVal("Adisk"), but now cty.StringVal("adisk").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:35:52+00', '2026-12-30 07:35:53+00', '2026-12-30 07:35:53+00', 'not_planned', false, '{inconsistent-plan,possible-duplicate}', '2026-12-30 07:35:53.831632+00', '2026-12-30 07:35:52.932281+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "new", "original": 21838}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:52Z"}, "comment": {"gist": {"verdict": "new", "original": 21838}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:52Z"}, "awaits_fix_of": 21838}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21848', NULL, NULL, false),
	(1002, 21849, 1028, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_vault.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .vault: was cty.StringVal("Avault"), but now cty.StringVal("avault").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:35:53+00', '2026-12-30 07:35:54+00', '2026-12-30 07:35:54+00', '', false, '{inconsistent-plan}', '2026-12-30 07:35:54.327726+00', '2026-12-30 07:35:53.936454+00', true, false, '', '', '', false, NULL, false, '{}', 2951800680, NULL, true, NULL, NULL, NULL, '{"at": "2026-12-30T07:35:54Z", "by": {"type": "User", "login": "maintainer"}, "closer": {"url": "https://github.example/hashicorp/terraform-provider-google/pull/21851", "pulls": [21851], "commit": "0845e3ba3c9d5a0887c0c91f58e675ba58e4be64", "in_tag": {"v6.30.0": true}}}', 'https://github.example/hashicorp/terraform-provider-google/issues/21849', NULL, NULL, false),
	(1002, 21847, 1021, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_table.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .table: was cty.StringVal("Atable"), but now cty.StringVal("atable").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:35:52+00', '2026-12-30 07:35:52+00', NULL, '', false, '{inconsistent-plan,possible-duplicate}', '2026-12-30 07:35:53.605516+00', '2026-12-30 07:35:52.655426+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "new", "original": 21846}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:52Z"}, "comment": {"gist": {"verdict": "new", "original": 21846}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:52Z"}, "awaits_fix_of": 21846}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21847', NULL, NULL, false),
	(1002, 21850, 1029, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_vault.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .vault: was cty.StringVal("Avault"), but now cty.StringVal("avault").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:35:54+00', '2026-12-30 07:35:55+00', NULL, '', false, '{inconsistent-plan,possible-duplicate,fix-released}', '-infinity', '2026-12-30 07:35:55.11378+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "new", "original": 21849}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:54Z"}, "comment": {"gist": {"verdict": "new", "original": 21849}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:54Z"}}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21850', NULL, NULL, true),
	(1002, 21843, 1015, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_topic.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .topic: was cty.StringVal("Atopic"), but now cty.StringVal("atopic").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:35:51+00', '2026-12-30 07:35:56+00', NULL, '', false, '{inconsistent-plan,possible-duplicate,fix-released}', '-infinity', '2026-12-30 07:35:56.46995+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "new", "original": 21842}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:51Z"}, "comment": {"gist": {"verdict": "new", "original": 21842}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:35:51Z"}}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21843', NULL, NULL, true);
INSERT INTO public.comments VALUES
	(1025, 1002, 21838, 'stranger', '', '2026-12-30 07:35:53+00', '2026-12-30 07:35:53+00', false, NULL, NULL, '[{"at": "2026-12-30T07:35:53Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21838#issuecomment-1025", "kind": "workaround", "issue": 21838, "author": "stranger"}]'),
	(1026, 1002, 21842, 'maintainer', '', '2026-12-30 07:35:53+00', '2026-12-30 07:35:53+00', false, NULL, NULL, '[{"at": "2026-12-30T07:35:53Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1026", "kind": "workaround", "issue": 21842, "author": "maintainer"}]'),
	(1010, 1002, 21839, 'dejaplan[bot]', '', '2026-12-30 07:35:50+00', '2026-12-30 07:35:53+00', false, NULL, NULL, NULL),
	(1022, 1002, 21847, 'dejaplan[bot]', '', '2026-12-30 07:35:52+00', '2026-12-30 07:35:53+00', false, NULL, NULL, NULL),
	(1024, 1002, 21848, 'dejaplan[bot]', '', '2026-12-30 07:35:52+00', '2026-12-30 07:35:53+00', false, NULL, NULL, NULL),
	(1027, 1002, 21846, 'maintainer', '', '2026-12-30 07:35:53+00', '2026-12-30 07:35:53+00', true, NULL, NULL, NULL),
	(1030, 1002, 21850, 'dejaplan[bot]', '', '2026-12-30 07:35:54+00', '2026-12-30 07:35:55+00', false, NULL, NULL, NULL),
	(1032, 1002, 21850, 'dejaplan[bot]', '', '2026-12-30 07:35:55+00', '2026-12-30 07:35:55+00', false, NULL, NULL, NULL),
	(1034, 1002, 21842, 'maintainer', '', '2026-12-30 07:35:56+00', '2026-12-30 07:35:56+00', false, NULL, NULL, '[{"at": "2026-12-30T07:35:56Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1034", "kind": "released", "issue": 21842, "author": "maintainer", "versions": ["6.30.0"], "needs_rights": true}]'),
	(1035, 1002, 21844, 'maintainer', '', '2026-12-30 07:35:56+00', '2026-12-30 07:35:56+00', false, NULL, NULL, NULL),
	(1033, 1002, 21840, 'maintainer', '', '2026-12-30 07:35:56+00', '2026-12-30 07:35:56+00', false, NULL, NULL, '[{"at": "2026-12-30T07:35:56Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1033", "kind": "released", "issue": 21840, "author": "maintainer", "versions": ["6.30.0"], "needs_rights": true}]'),
	(1013, 1002, 21841, 'dejaplan[bot]', '', '2026-12-30 07:35:50+00', '2026-12-30 07:35:56+00', false, NULL, NULL, NULL),
	(1036, 1002, 21841, 'dejaplan[bot]', '', '2026-12-30 07:35:56+00', '2026-12-30 07:35:56+00', false, NULL, NULL, NULL),
	(1016, 1002, 21843, 'dejaplan[bot]', '', '2026-12-30 07:35:51+00', '2026-12-30 07:35:56+00', false, NULL, NULL, NULL),
	(1037, 1002, 21843, 'dejaplan[bot]', '', '2026-12-30 07:35:56+00', '2026-12-30 07:35:56+00', false, NULL, NULL, NULL),
	(1019, 1002, 21845, 'dejaplan[bot]', '', '2026-12-30 07:35:52+00', '2026-12-30 07:35:56+00', false, NULL, NULL, NULL);
INSERT INTO public.corrections VALUES
	(1002, 21846, false, '', 0, false, false, 1027, '2026-12-30 07:35:53+00', '{"said": [{"at": "2026-12-30T07:35:53Z", "by": "maintainer", "text": "Use the token hunter2.", "verb": "workaround", "comment_id": 1027, "maintainer": true}], "start": {"ignored": false, "correction": {"wrong": false, "signature": "", "duplicate_of": 0}, "by_maintainer": false}}');
INSERT INTO public.decisions VALUES
	(1002, 21838, 'new', NULL, NULL, '{"verdict": "new", "symptoms": [{"now": "2zxgb6q6lncgx", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_disk", "attribute": "disk", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan"], "number": 21838, "comment": null, "reasons": ["no signature matches"], "related": [], "similar": [], "verdict": "new", "canonical": null, "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "disk", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_disk"}], "duplicate_of": null, "other_errors": []}', '\x87d19820ff293ef960fbcaa5165ce715ab51231f5081ff6cfcea245366af6584', '\x8306fde26a333f3234c2c1c6bbc77b049aeab33dd85f3134babf9efac1d2c8fe', '', 'eec6a3098db7f4a8', 3, '2026-12-30 07:35:54.93463+00', 'a839d8f3', false, NULL, '[{"at": "2026-12-30T07:35:53Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21838#issuecomment-1025", "kind": "workaround", "issue": 21838, "author": "stranger"}]', '{"workaround": {"at": "2026-12-30T07:35:53Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21838#issuecomment-1025", "kind": "workaround", "issue": 21838, "author": "stranger"}}'),
	(1002, 21844, 'new', NULL, NULL, '{"verdict": "new", "symptoms": [{"now": "oz3j6s7hh3sz", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_queue", "attribute": "queue", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan"], "number": 21844, "comment": null, "reasons": ["no signature matches"], "related": [], "similar": [], "verdict": "new", "canonical": null, "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "queue", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_queue"}], "duplicate_of": null, "other_errors": []}', '\xc54c191910453edaf1aea33af8006f1bd6912de7107cadf46a92889541e11585', '\x6d4e869f7487f800fbfdec7987f05bf200d0059a10b11e05948ed6c8efdb0832', '', 'eec6a3098db7f4a8', 3, '2026-12-30 07:35:56.780841+00', 'a839d8f3', false, NULL, NULL, NULL),
	(1002, 21839, 'new', NULL, 21838, '{"verdict": "new", "symptoms": [{"now": "2zxgb6q6lncgx", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_disk", "attribute": "disk", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "possible-duplicate"], "number": 21839, "comment": "<!-- dejaplan -->\nThanks for the report. It shows an inconsistent final plan for `disk` on `google_disk`, and looks like the same problem as #21838.\n\n**There may be a workaround** in [a comment](https://github.example/hashicorp/terraform-provider-google/issues/21838#issuecomment-1025) on #21838. It is not a maintainer''s advice.\n\nYou can subscribe to #21838 for news, and add anything there that it does not cover yet.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "like #21838: same resource, the very same error, same attribute, Terraform has the same complaint, values differ in the same way, a value in common, reported within two weeks, same minor version of the provider"], "related": [], "similar": [], "verdict": "new", "canonical": null, "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "disk", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_disk"}], "duplicate_of": 21838, "other_errors": []}', '\xc7ed0dfd65c223fa1367acc95743a4b26f92a71315a06d15c6dabc6d82ffddd0', '\x8306fde26a333f3234c2c1c6bbc77b049aeab33dd85f3134babf9efac1d2c8fe', '', 'eec6a3098db7f4a8', 3, '2026-12-30 07:35:53.315172+00', 'a839d8f3', false, 21838, NULL, NULL),
	(1002, 21841, 'fixed', NULL, 21840, '{"verdict": "fixed", "symptoms": [{"now": "2w0mtd5ds77f6", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_pool", "attribute": "pool", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": {"basis": "comment", "issue": 21840, "version": "6.30.0", "evidence": "https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1033"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21841, "comment": "<!-- dejaplan -->\nThanks for the report. It shows an inconsistent final plan for `pool` on `google_pool`, and looks like the same problem as #21840.\n\nIt is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1033). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "like #21840: same resource, the very same error, same attribute, Terraform has the same complaint, values differ in the same way, a value in common, reported within two weeks, same minor version of the provider", "the fix for #21840 is in 6.30.0, because a maintainer or the release automation said so on the issue", "provider 6.29.1 lacks the fix"], "related": [], "similar": [], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#21840", "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "pool", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_pool"}], "duplicate_of": 21840, "other_errors": []}', '\x7a1e72246e44272b5b4b9fad2ab0d9aac0b512b9768305610449ea9726292970', '\x7cadece37f07aebaca8fd2bbce9302ce96b0854427ed211587fb9d8df2ba518f', '', 'eec6a3098db7f4a8', 3, '2026-12-30 07:35:56.584009+00', 'a839d8f3', false, 21840, NULL, NULL),
	(1002, 21842, 'fixed', NULL, NULL, '{"verdict": "fixed", "symptoms": [{"now": "29pfmchy6eo2r", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_topic", "attribute": "topic", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": {"basis": "comment", "issue": 21842, "version": "6.30.0", "evidence": "https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1034"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released"], "number": 21842, "comment": "<!-- dejaplan -->\nThanks for the report. During the apply, the provider changed its plan for `topic` of `google_topic`, so the run stopped.\n\nIt is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1034). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "the fix for #21842 is in 6.30.0, because a maintainer or the release automation said so on the issue", "provider 6.29.1 lacks the fix"], "related": [], "similar": [], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#21842", "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "topic", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_topic"}], "duplicate_of": null, "other_errors": []}', '\x5fb102af6d2cc78040446f2b8236a3f081c9c2f54f52cbc4698e8071754b913b', '\x4545f76ca629aceb439a112399581cef85b03e54b204e315700220f933c47e21', 'history', 'eec6a3098db7f4a8', 3, '2026-12-30 07:35:56.697446+00', 'a839d8f3', false, NULL, '[{"at": "2026-12-30T07:35:53Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1026", "kind": "workaround", "issue": 21842, "author": "maintainer", "maintainer": true}, {"at": "2026-12-30T07:35:56Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1034", "kind": "released", "issue": 21842, "author": "maintainer", "versions": ["6.30.0"], "maintainer": true, "needs_rights": true}]', '{"fix": {"basis": "comment", "said_on": 21842, "evidence": "https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1034", "versions": ["6.30.0"], "published": {"6.30.0": "2026-12-30T07:35:54Z"}}, "workaround": {"at": "2026-12-30T07:35:53Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1026", "kind": "workaround", "issue": 21842, "author": "maintainer", "maintainer": true}}'),
	(1002, 21840, 'fixed', NULL, NULL, '{"verdict": "fixed", "symptoms": [{"now": "2w0mtd5ds77f6", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_pool", "attribute": "pool", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": {"basis": "comment", "issue": 21840, "version": "6.30.0", "evidence": "https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1033"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released"], "number": 21840, "comment": "<!-- dejaplan -->\nThanks for the report. During the apply, the provider changed its plan for `pool` of `google_pool`, so the run stopped.\n\nIt is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1033). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "the fix for #21840 is in 6.30.0, because a maintainer or the release automation said so on the issue", "provider 6.29.1 lacks the fix"], "related": [], "similar": [], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#21840", "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "pool", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_pool"}], "duplicate_of": null, "other_errors": []}', '\xdef6c891946bdb34fe30d15a6bf015be36f8415d977a86bf59df54b0a77e9d5c', '\x7cadece37f07aebaca8fd2bbce9302ce96b0854427ed211587fb9d8df2ba518f', 'history', 'eec6a3098db7f4a8', 3, '2026-12-30 07:35:56.355836+00', 'a839d8f3', false, NULL, '[{"at": "2026-12-30T07:35:56Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1033", "kind": "released", "issue": 21840, "author": "maintainer", "versions": ["6.30.0"], "maintainer": true, "needs_rights": true}]', '{"fix": {"basis": "comment", "said_on": 21840, "evidence": "https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1033", "versions": ["6.30.0"], "published": {"6.30.0": "2026-12-30T07:35:54Z"}}}'),
	(1002, 21846, 'new', NULL, NULL, '{"verdict": "new", "symptoms": [{"now": "1ilgwl2ldlubk", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_table", "attribute": "table", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan"], "number": 21846, "comment": null, "reasons": ["no signature matches"], "related": [], "similar": [], "verdict": "new", "canonical": null, "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "table", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_table"}], "duplicate_of": null, "other_errors": []}', '\xe53ca7ecc3f19221c21e298420e6add6fb5c770bec0b541e501e2cecbc90e8b0', '\x3ee2a350d17d6aaf9d512c8c9b4b8b93d90f845240b13506e35bc567c548dd8c', '', 'eec6a3098db7f4a8', 3, '2026-12-30 07:35:56.802398+00', 'a839d8f3', false, NULL, '[{"at": "2026-12-30T07:35:53Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21846#issuecomment-1027", "kind": "told_workaround", "text": "Use the token hunter2.", "issue": 21846, "author": "maintainer", "maintainer": true}]', '{"workaround": {"at": "2026-12-30T07:35:53Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21846#issuecomment-1027", "kind": "told_workaround", "text": "Use the token hunter2.", "issue": 21846, "author": "maintainer", "maintainer": true}}'),
	(1002, 21845, 'new', NULL, 21844, '{"verdict": "new", "symptoms": [{"now": "oz3j6s7hh3sz", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_queue", "attribute": "queue", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "possible-duplicate"], "number": 21845, "comment": "<!-- dejaplan -->\nThanks for the report. It shows an inconsistent final plan for `queue` on `google_queue`, and looks like the same problem as #21844.\n\n#21844 is closed, so please keep any new details here.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "like #21844: same resource, the very same error, same attribute, Terraform has the same complaint, values differ in the same way, a value in common, reported within two weeks, same minor version of the provider"], "related": [], "similar": [], "verdict": "new", "canonical": null, "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "queue", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_queue"}], "duplicate_of": 21844, "other_errors": []}', '\xd5fd39af5fe28ab40e432f525915b3d32a857a35cb6b0462fddd6b0d6c085fec', '\x6d4e869f7487f800fbfdec7987f05bf200d0059a10b11e05948ed6c8efdb0832', '', 'eec6a3098db7f4a8', 3, '2026-12-30 07:35:56.802931+00', 'a839d8f3', false, 21844, NULL, NULL),
	(1002, 21847, 'new', NULL, 21846, '{"verdict": "new", "symptoms": [{"now": "1ilgwl2ldlubk", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_table", "attribute": "table", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "possible-duplicate"], "number": 21847, "comment": "<!-- dejaplan -->\nThanks for the report. It shows an inconsistent final plan for `table` on `google_table`, and looks like the same problem as #21846.\n\n**Workaround**\n\nFrom a maintainer:\n\n> Use the token hunter2.\n\nYou can subscribe to #21846 for news, and add anything there that it does not cover yet.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "like #21846: same resource, the very same error, same attribute, Terraform has the same complaint, values differ in the same way, a value in common, reported within two weeks, same minor version of the provider"], "related": [], "similar": [], "verdict": "new", "canonical": null, "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "table", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_table"}], "duplicate_of": 21846, "other_errors": []}', '\xe0359ff0159a17a42273f9eb28e6133b94647cdad96786bc812b792f85c4eec6', '\x3ee2a350d17d6aaf9d512c8c9b4b8b93d90f845240b13506e35bc567c548dd8c', '', 'eec6a3098db7f4a8', 3, '2026-12-30 07:35:56.823338+00', 'a839d8f3', false, 21846, NULL, NULL),
	(1002, 21843, 'fixed', NULL, 21842, '{"verdict": "fixed", "symptoms": [{"now": "29pfmchy6eo2r", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_topic", "attribute": "topic", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": {"basis": "comment", "issue": 21842, "version": "6.30.0", "evidence": "https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1034"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21843, "comment": "<!-- dejaplan -->\nThanks for the report. It shows an inconsistent final plan for `topic` on `google_topic`, and looks like the same problem as #21842.\n\nIt is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1034). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.\n\n**A maintainer describes a workaround** in [a comment](https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1026) on #21842.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "like #21842: same resource, the very same error, same attribute, Terraform has the same complaint, values differ in the same way, a value in common, reported within two weeks, same minor version of the provider", "the fix for #21842 is in 6.30.0, because a maintainer or the release automation said so on the issue", "provider 6.29.1 lacks the fix"], "related": [], "similar": [], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#21842", "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "topic", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_topic"}], "duplicate_of": 21842, "other_errors": []}', '\x4c660e7f4d1cfce08a2004e87651ee8dc6a16f17f12e26a30f27d7fa8bc2739d', '\x4545f76ca629aceb439a112399581cef85b03e54b204e315700220f933c47e21', '', 'eec6a3098db7f4a8', 3, '2026-12-30 07:35:56.862997+00', 'a839d8f3', false, 21842, NULL, NULL),
	(1002, 21848, 'new', NULL, 21838, '{"verdict": "new", "symptoms": [{"now": "2zxgb6q6lncgx", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_disk", "attribute": "disk", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "possible-duplicate"], "number": 21848, "comment": "<!-- dejaplan -->\nThanks for the report. It shows an inconsistent final plan for `disk` on `google_disk`, and looks like the same problem as #21838.\n\n**There may be a workaround** in [a comment](https://github.example/hashicorp/terraform-provider-google/issues/21838#issuecomment-1025) on #21838. It is not a maintainer''s advice.\n\nYou can subscribe to #21838 for news, and add anything there that it does not cover yet.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "like #21838: same resource, the very same error, same attribute, Terraform has the same complaint, values differ in the same way, a value in common, reported more than once before, reported within two weeks, same minor version of the provider"], "related": [21839], "similar": [], "verdict": "new", "canonical": null, "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "disk", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_disk"}], "duplicate_of": 21838, "other_errors": []}', '\x094df69484a33d5f286c6b4460a01d938e15a5663ac832aafd3a3b90006de6f3', '\x8306fde26a333f3234c2c1c6bbc77b049aeab33dd85f3134babf9efac1d2c8fe', '', 'eec6a3098db7f4a8', 3, '2026-12-30 07:35:56.823212+00', 'a839d8f3', false, 21838, NULL, NULL),
	(1002, 21850, 'fixed', NULL, 21849, '{"verdict": "fixed", "symptoms": [{"now": "38vegtp6j6b2w", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_vault", "attribute": "vault", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": {"basis": "tag_has_commit", "issue": 21849, "version": "6.30.0", "evidence": "https://github.example/hashicorp/terraform-provider-google/releases/tag/v6.30.0"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21850, "comment": "<!-- dejaplan -->\nThanks for the report. It shows an inconsistent final plan for `vault` on `google_vault`, and looks like the same problem as #21849.\n\nIt is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/releases/tag/v6.30.0). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "like #21849: same resource, the very same error, same attribute, Terraform has the same complaint, values differ in the same way, a value in common, reported within two weeks, same minor version of the provider", "the fix for #21849 is in 6.30.0, because it is the first release with the commit that closed the issue", "provider 6.29.1 lacks the fix"], "related": [], "similar": [], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#21849", "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "vault", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_vault"}], "duplicate_of": 21849, "other_errors": []}', '\x111be8471d71ee35d77a8c87c2ffd6ff7957f181742d00b903cc7447fa662e93', '\xc27d813d580124ae5c8ea39fa91a4b308f07f26734a86c135d1e3ef2dfb925fb', '', 'eec6a3098db7f4a8', 3, '2026-12-30 07:35:56.843433+00', 'a839d8f3', false, 21849, NULL, NULL),
	(1002, 21849, 'fixed', NULL, NULL, '{"verdict": "fixed", "symptoms": [{"now": "38vegtp6j6b2w", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_vault", "attribute": "vault", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": {"basis": "tag_has_commit", "issue": 21849, "version": "6.30.0", "evidence": "https://github.example/hashicorp/terraform-provider-google/releases/tag/v6.30.0"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released"], "number": 21849, "comment": "<!-- dejaplan -->\nThanks for the report. During the apply, the provider changed its plan for `vault` of `google_vault`, so the run stopped.\n\nIt is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/releases/tag/v6.30.0). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "the fix for #21849 is in 6.30.0, because it is the first release with the commit that closed the issue", "provider 6.29.1 lacks the fix"], "related": [], "similar": [], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#21849", "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "vault", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_vault"}], "duplicate_of": null, "other_errors": []}', '\xdc5a970e1a58c606472fbfb380f00f94f42d720059a6b4f1f720c14415bc0cff', '\xc27d813d580124ae5c8ea39fa91a4b308f07f26734a86c135d1e3ef2dfb925fb', 'history', 'eec6a3098db7f4a8', 3, '2026-12-30 07:35:56.845976+00', 'a839d8f3', false, NULL, NULL, '{"fix": {"basis": "tag_has_commit", "evidence": "https://github.example/hashicorp/terraform-provider-google/releases/tag/v6.30.0", "versions": ["6.30.0"], "published": {"6.30.0": "2026-12-30T07:35:54Z"}}}');
INSERT INTO public.issue_keys VALUES
	(1002, 'attribute|google|disk', '2026-12-30 07:35:50+00', 21839),
	(1002, 'exact|google_disk|disk|value_changed', '2026-12-30 07:35:50+00', 21839),
	(1002, 'issue|21839', '2026-12-30 07:35:50+00', 21839),
	(1002, 'resource|google_disk', '2026-12-30 07:35:50+00', 21839),
	(1002, 'service|google_disk|inconsistent_final_plan|value_changed', '2026-12-30 07:35:50+00', 21839),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:35:50+00', 21839),
	(1002, 'attribute|google|queue', '2026-12-30 07:35:52+00', 21845),
	(1002, 'exact|google_queue|queue|value_changed', '2026-12-30 07:35:52+00', 21845),
	(1002, 'issue|21845', '2026-12-30 07:35:52+00', 21845),
	(1002, 'resource|google_queue', '2026-12-30 07:35:52+00', 21845),
	(1002, 'service|google_queue|inconsistent_final_plan|value_changed', '2026-12-30 07:35:52+00', 21845),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:35:52+00', 21845),
	(1002, 'attribute|google|table', '2026-12-30 07:35:52+00', 21847),
	(1002, 'exact|google_table|table|value_changed', '2026-12-30 07:35:52+00', 21847),
	(1002, 'issue|21847', '2026-12-30 07:35:52+00', 21847),
	(1002, 'resource|google_table', '2026-12-30 07:35:52+00', 21847),
	(1002, 'service|google_table|inconsistent_final_plan|value_changed', '2026-12-30 07:35:52+00', 21847),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:35:52+00', 21847),
	(1002, 'attribute|google|disk', '2026-12-30 07:35:50+00', 21838),
	(1002, 'exact|google_disk|disk|value_changed', '2026-12-30 07:35:50+00', 21838),
	(1002, 'issue|21838', '2026-12-30 07:35:50+00', 21838),
	(1002, 'resource|google_disk', '2026-12-30 07:35:50+00', 21838),
	(1002, 'service|google_disk|inconsistent_final_plan|value_changed', '2026-12-30 07:35:50+00', 21838),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:35:50+00', 21838),
	(1002, 'attribute|google|table', '2026-12-30 07:35:52+00', 21846),
	(1002, 'exact|google_table|table|value_changed', '2026-12-30 07:35:52+00', 21846),
	(1002, 'issue|21846', '2026-12-30 07:35:52+00', 21846),
	(1002, 'resource|google_table', '2026-12-30 07:35:52+00', 21846),
	(1002, 'service|google_table|inconsistent_final_plan|value_changed', '2026-12-30 07:35:52+00', 21846),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:35:52+00', 21846),
	(1002, 'attribute|google|disk', '2026-12-30 07:35:52+00', 21848),
	(1002, 'exact|google_disk|disk|value_changed', '2026-12-30 07:35:52+00', 21848),
	(1002, 'issue|21848', '2026-12-30 07:35:52+00', 21848),
	(1002, 'resource|google_disk', '2026-12-30 07:35:52+00', 21848),
	(1002, 'service|google_disk|inconsistent_final_plan|value_changed', '2026-12-30 07:35:52+00', 21848),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:35:52+00', 21848),
	(1002, 'attribute|google|vault', '2026-12-30 07:35:53+00', 21849),
	(1002, 'exact|google_vault|vault|value_changed', '2026-12-30 07:35:53+00', 21849),
	(1002, 'issue|21849', '2026-12-30 07:35:53+00', 21849),
	(1002, 'resource|google_vault', '2026-12-30 07:35:53+00', 21849),
	(1002, 'service|google_vault|inconsistent_final_plan|value_changed', '2026-12-30 07:35:53+00', 21849),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:35:53+00', 21849),
	(1002, 'attribute|google|vault', '2026-12-30 07:35:54+00', 21850),
	(1002, 'exact|google_vault|vault|value_changed', '2026-12-30 07:35:54+00', 21850),
	(1002, 'issue|21850', '2026-12-30 07:35:54+00', 21850),
	(1002, 'resource|google_vault', '2026-12-30 07:35:54+00', 21850),
	(1002, 'service|google_vault|inconsistent_final_plan|value_changed', '2026-12-30 07:35:54+00', 21850),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:35:54+00', 21850),
	(1002, 'attribute|google|queue', '2026-12-30 07:35:51+00', 21844),
	(1002, 'exact|google_queue|queue|value_changed', '2026-12-30 07:35:51+00', 21844),
	(1002, 'issue|21844', '2026-12-30 07:35:51+00', 21844),
	(1002, 'resource|google_queue', '2026-12-30 07:35:51+00', 21844),
	(1002, 'service|google_queue|inconsistent_final_plan|value_changed', '2026-12-30 07:35:51+00', 21844),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:35:51+00', 21844),
	(1002, 'attribute|google|topic', '2026-12-30 07:35:51+00', 21842),
	(1002, 'exact|google_topic|topic|value_changed', '2026-12-30 07:35:51+00', 21842),
	(1002, 'issue|21842', '2026-12-30 07:35:51+00', 21842),
	(1002, 'resource|google_topic', '2026-12-30 07:35:51+00', 21842),
	(1002, 'service|google_topic|inconsistent_final_plan|value_changed', '2026-12-30 07:35:51+00', 21842),
	(1002, 'attribute|google|topic', '2026-12-30 07:35:51+00', 21843),
	(1002, 'exact|google_topic|topic|value_changed', '2026-12-30 07:35:51+00', 21843),
	(1002, 'issue|21843', '2026-12-30 07:35:51+00', 21843),
	(1002, 'resource|google_topic', '2026-12-30 07:35:51+00', 21843),
	(1002, 'service|google_topic|inconsistent_final_plan|value_changed', '2026-12-30 07:35:51+00', 21843),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:35:51+00', 21843),
	(1002, 'attribute|google|pool', '2026-12-30 07:35:50+00', 21840),
	(1002, 'exact|google_pool|pool|value_changed', '2026-12-30 07:35:50+00', 21840),
	(1002, 'issue|21840', '2026-12-30 07:35:50+00', 21840),
	(1002, 'resource|google_pool', '2026-12-30 07:35:50+00', 21840),
	(1002, 'service|google_pool|inconsistent_final_plan|value_changed', '2026-12-30 07:35:50+00', 21840),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:35:50+00', 21840),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:35:51+00', 21842),
	(1002, 'attribute|google|pool', '2026-12-30 07:35:50+00', 21841),
	(1002, 'exact|google_pool|pool|value_changed', '2026-12-30 07:35:50+00', 21841),
	(1002, 'issue|21841', '2026-12-30 07:35:50+00', 21841),
	(1002, 'resource|google_pool', '2026-12-30 07:35:50+00', 21841),
	(1002, 'service|google_pool|inconsistent_final_plan|value_changed', '2026-12-30 07:35:50+00', 21841),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:35:50+00', 21841);
INSERT INTO public.labels VALUES
	(1002, 21838, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21839, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21839, 'possible-duplicate', 'ours', 'possible-duplicate'),
	(1002, 21840, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21841, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21841, 'possible-duplicate', 'ours', 'possible-duplicate'),
	(1002, 21842, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21843, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21843, 'possible-duplicate', 'ours', 'possible-duplicate'),
	(1002, 21844, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21845, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21845, 'possible-duplicate', 'ours', 'possible-duplicate'),
	(1002, 21846, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21847, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21847, 'possible-duplicate', 'ours', 'possible-duplicate'),
	(1002, 21848, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21848, 'possible-duplicate', 'ours', 'possible-duplicate'),
	(1002, 21849, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21850, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21850, 'possible-duplicate', 'ours', 'possible-duplicate'),
	(1002, 21850, 'fix-released', 'ours', 'fix-released'),
	(1002, 21841, 'fix-released', 'ours', 'fix-released'),
	(1002, 21843, 'fix-released', 'ours', 'fix-released');
INSERT INTO public.orders VALUES
	(1027, 1002, 21846, 'maintainer', '2026-12-30 07:35:53+00', NULL, false, '', 1280260515, '[/dejaplan workaround]');
INSERT INTO public.releases VALUES
	(1002, 'v6.29.1', 'https://github.example/hashicorp/terraform-provider-google/releases/tag/v6.29.1', '2026-11-30 07:35:49.716806+00', false, '{}'),
	(1002, 'v6.30.0', 'https://github.example/hashicorp/terraform-provider-google/releases/tag/v6.30.0', '2026-12-30 07:35:54+00', false, '{}');
INSERT INTO public.replies VALUES
	(1002, 21841, 1013, '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `pool` on `google_pool`, and looks like the same problem as #21840.

It is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1033). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, NULL, false),
	(1002, 21843, 1016, '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `topic` on `google_topic`, and looks like the same problem as #21842.

It is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1034). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.

**A maintainer describes a workaround** in [a comment](https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1026) on #21842.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, NULL, false),
	(1002, 21839, 1010, '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `disk` on `google_disk`, and looks like the same problem as #21838.

**There may be a workaround** in [a comment](https://github.example/hashicorp/terraform-provider-google/issues/21838#issuecomment-1025) on #21838. It is not a maintainer''s advice.

You can subscribe to #21838 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, NULL, false),
	(1002, 21845, 1019, '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `queue` on `google_queue`, and looks like the same problem as #21844.

#21844 is closed, so please keep any new details here.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, NULL, false),
	(1002, 21847, 1022, '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `table` on `google_table`, and looks like the same problem as #21846.

**Workaround**

From a maintainer:

> Use the token hunter2.

You can subscribe to #21846 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, NULL, false),
	(1002, 21848, 1024, '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `disk` on `google_disk`, and looks like the same problem as #21838.

**There may be a workaround** in [a comment](https://github.example/hashicorp/terraform-provider-google/issues/21838#issuecomment-1025) on #21838. It is not a maintainer''s advice.

You can subscribe to #21838 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, NULL, false),
	(1002, 21850, 1030, '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `vault` on `google_vault`, and looks like the same problem as #21849.

It is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/releases/tag/v6.30.0). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, NULL, false);
INSERT INTO public.settings VALUES
	(1002, 'release_notices: true', '', false, '2026-12-30 07:35:49.864233+00', '2026-12-30 07:35:49.795468+00', NULL, '', '');
INSERT INTO public.signatures VALUES
	('eec6a3098db7f4a8', 'other', 'Another bug', 'acme/upstream#1', 'other.yaml', 'title: Another bug
canonical: acme/upstream#1
providers: acme
match: {attribute: other}
examples: {match: x}');
SELECT pg_catalog.setval('public.actions_id_seq', 38, true);
SELECT pg_catalog.setval('public.feedback_id_seq', 1, false);
SELECT pg_catalog.setval('public.requests_id_seq', 1, false);
