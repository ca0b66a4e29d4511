-- The rows of a database that the second release (commit 1e20377, schema 14) wrote, from pg_dump
-- --data-only, less those that triggers derive. release2.json has the same issues as GitHub showed them.
INSERT INTO public.installations VALUES
	(1001, 'active', '-infinity', '2026-12-30 07:20:41.339756+00', '-infinity', '-infinity', 0, 5000, 4929, '2026-12-30 08:20:37+00');
INSERT INTO public.repositories VALUES
	(1002, 1001, 'hashicorp/terraform-provider-google', false, false, '2026-12-30 07:20:37.043757+00', '2026-12-30 07:20:37.030828+00', 'main', NULL, '-infinity', true);
INSERT INTO public.actions OVERRIDING SYSTEM VALUE VALUES
	(1, 1001, 1002, 21838, 'add_labels', 'inconsistent-plan', 'issues.opened, delivery CTQOGG6YQHH35FA65PAFDLH2FS', '2026-12-30 07:20:37.390597+00', 'done', '', 'reporter'),
	(2, 1001, 1002, 21839, 'post_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `disk` on `google_disk`, and looks like the same problem as #21838.

You can subscribe to #21838 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery BRDSQCJMPJA5MWUDFUPBF2F7BJ', '2026-12-30 07:20:37.623707+00', 'done', '', 'reporter'),
	(3, 1001, 1002, 21839, 'add_labels', 'inconsistent-plan, possible-duplicate', 'issues.opened, delivery BRDSQCJMPJA5MWUDFUPBF2F7BJ', '2026-12-30 07:20:37.628841+00', 'done', '', 'reporter'),
	(4, 1001, 1002, 21840, 'add_labels', 'inconsistent-plan', 'issues.opened, delivery 7WCVTHA3RV2LJMOMRJPVGSM4YL', '2026-12-30 07:20:37.873303+00', 'done', '', 'reporter'),
	(5, 1001, 1002, 21841, 'post_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `pool` on `google_pool`, and looks like the same problem as #21840.

You can subscribe to #21840 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery 77FRJNRRH6ANL254M43RWUEQSG', '2026-12-30 07:20:38.130796+00', 'done', '', 'reporter'),
	(6, 1001, 1002, 21841, 'add_labels', 'inconsistent-plan, possible-duplicate', 'issues.opened, delivery 77FRJNRRH6ANL254M43RWUEQSG', '2026-12-30 07:20:38.134708+00', 'done', '', 'reporter'),
	(7, 1001, 1002, 21842, 'add_labels', 'inconsistent-plan', 'issues.opened, delivery H76OCQMG2WSYZPCT52PF6ZTNQF', '2026-12-30 07:20:38.373773+00', 'done', '', 'reporter'),
	(8, 1001, 1002, 21843, 'post_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `topic` on `google_topic`, and looks like the same problem as #21842.

You can subscribe to #21842 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery PEP5QIBAOMJJT4PQU32N5SGFM4', '2026-12-30 07:20:38.640318+00', 'done', '', 'reporter'),
	(9, 1001, 1002, 21843, 'add_labels', 'inconsistent-plan, possible-duplicate', 'issues.opened, delivery PEP5QIBAOMJJT4PQU32N5SGFM4', '2026-12-30 07:20:38.645558+00', 'done', '', 'reporter'),
	(10, 1001, 1002, 21844, 'add_labels', 'inconsistent-plan', 'issues.opened, delivery YA3OFIQJJANEPORZ3EFDZ2FH27', '2026-12-30 07:20:38.882613+00', 'done', '', 'reporter'),
	(11, 1001, 1002, 21845, 'post_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `queue` on `google_queue`, and looks like the same problem as #21844.

You can subscribe to #21844 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery U6XR4F3ZLIJEBAA5NFGLQPGCF2', '2026-12-30 07:20:39.113008+00', 'done', '', 'reporter'),
	(12, 1001, 1002, 21845, 'add_labels', 'inconsistent-plan, possible-duplicate', 'issues.opened, delivery U6XR4F3ZLIJEBAA5NFGLQPGCF2', '2026-12-30 07:20:39.116342+00', 'done', '', 'reporter'),
	(13, 1001, 1002, 21846, 'add_labels', 'inconsistent-plan', 'issues.opened, delivery NOHW2HQ72A6LXQQUHN23IL7NRN', '2026-12-30 07:20:39.370968+00', 'done', '', 'reporter'),
	(14, 1001, 1002, 21847, 'post_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `table` on `google_table`, and looks like the same problem as #21846.

You can subscribe to #21846 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery 52ITRW3K4WCHZLY7MLZKUCUF2W', '2026-12-30 07:20:39.623102+00', 'done', '', 'reporter'),
	(15, 1001, 1002, 21847, 'add_labels', 'inconsistent-plan, possible-duplicate', 'issues.opened, delivery 52ITRW3K4WCHZLY7MLZKUCUF2W', '2026-12-30 07:20:39.626129+00', 'done', '', 'reporter'),
	(16, 1001, 1002, 21848, 'post_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `disk` on `google_disk`, and looks like the same problem as #21838.

You can subscribe to #21838 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 'issues.opened, delivery XQFN5FSL7ZE3K6C6RFLNJNU7CW', '2026-12-30 07:20:39.874867+00', 'done', '', 'reporter'),
	(17, 1001, 1002, 21848, 'add_labels', 'inconsistent-plan, possible-duplicate', 'issues.opened, delivery XQFN5FSL7ZE3K6C6RFLNJNU7CW', '2026-12-30 07:20:39.877522+00', 'done', '', 'reporter'),
	(18, 1001, 1002, 21843, 'edit_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `topic` on `google_topic`, and looks like the same problem as #21842.

**A maintainer describes a workaround** in [a comment](https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1026) on #21842.

You can subscribe to #21842 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', '#21842 changed', '2026-12-30 07:20:40.193497+00', 'done', '', ''),
	(19, 1001, 1002, 21846, 'react', 'comment 1027', '#21842 changed', '2026-12-30 07:20:40.217244+00', 'done', '', 'maintainer'),
	(20, 1001, 1002, 21847, 'edit_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `table` on `google_table`, and looks like the same problem as #21846.

**Workaround**

From a maintainer:

> Use the token hunter2.

You can subscribe to #21846 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', '#21842 changed', '2026-12-30 07:20:40.23616+00', 'done', '', ''),
	(21, 1001, 1002, 21848, 'edit_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `disk` on `google_disk`, and looks like the same problem as #21838.

**There may be a workaround** in [a comment](https://github.example/hashicorp/terraform-provider-google/issues/21838#issuecomment-1025) on #21838. It is not a maintainer''s advice.

You can subscribe to #21838 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', '#21842 changed', '2026-12-30 07:20:40.255851+00', 'done', '', ''),
	(22, 1001, 1002, 21839, 'edit_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `disk` on `google_disk`, and looks like the same problem as #21838.

**There may be a workaround** in [a comment](https://github.example/hashicorp/terraform-provider-google/issues/21838#issuecomment-1025) on #21838. It is not a maintainer''s advice.

You can subscribe to #21838 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', '#21838 changed', '2026-12-30 07:20:40.271359+00', 'done', '', ''),
	(23, 1001, 1002, 21843, 'edit_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `topic` on `google_topic`, and looks like the same problem as #21842.

It is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1029). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.

**A maintainer describes a workaround** in [a comment](https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1026) on #21842.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', '#21840 changed', '2026-12-30 07:20:41.125205+00', 'done', '', ''),
	(24, 1001, 1002, 21843, 'add_labels', 'fix-released', '#21840 changed', '2026-12-30 07:20:41.12957+00', 'done', '', ''),
	(25, 1001, 1002, 21843, 'post_notice', '<!-- dejaplan: release -->
**The fix for this has been released,** in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1029). You reported it on `6.29.1`, so please upgrade to 6.30.0 or later. If you still get the error then, please say so here.

<sub>This is an automatic notice from Dejaplan, and is sent once.</sub>', '#21840 changed', '2026-12-30 07:20:41.132657+00', 'done', '', ''),
	(26, 1001, 1002, 21845, 'edit_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `queue` on `google_queue`, and looks like the same problem as #21844.

#21844 is closed, so please keep any new details here.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', '#21840 changed', '2026-12-30 07:20:41.151157+00', 'done', '', ''),
	(27, 1001, 1002, 21841, 'edit_comment', '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `pool` on `google_pool`, and looks like the same problem as #21840.

It is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1028). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', '#21840 changed', '2026-12-30 07:20:41.3339+00', 'done', '', ''),
	(28, 1001, 1002, 21841, 'add_labels', 'fix-released', '#21840 changed', '2026-12-30 07:20:41.336645+00', 'done', '', ''),
	(29, 1001, 1002, 21841, 'post_notice', '<!-- dejaplan: release -->
**The fix for this has been released,** in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1028). You reported it on `6.29.1`, so please upgrade to 6.30.0 or later. If you still get the error then, please say so here.

<sub>This is an automatic notice from Dejaplan, and is sent once.</sub>', '#21840 changed', '2026-12-30 07:20:41.338889+00', 'done', '', '');
INSERT INTO public.catalog_revisions VALUES
	('eec6a3098db7f4a8', '2026-12-30 07:20:37.015879+00');
INSERT INTO public.catalog_source VALUES
	('', '', '', '[]', '[{"path": "other.yaml", "source": "title: Another bug\ncanonical: acme/upstream#1\nproviders: acme\nmatch: {attribute: other}\nexamples: {match: x}"}]', true);
INSERT INTO public.issues VALUES
	(1002, 21840, 1011, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_pool.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .pool: was cty.StringVal("Apool"), but now cty.StringVal("apool").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:20:37+00', '2026-12-30 07:20:41+00', '2026-12-30 07:20:41+00', '', false, '{inconsistent-plan}', '2026-12-30 07:20:41.05435+00', '2026-12-30 07:20:37.878056+00', true, false, '', '', '', false, NULL, false, '{}', 2951800680, NULL, true, NULL, NULL, NULL, '{"at": "2026-12-30T07:20:41Z", "by": {"type": "User", "login": "maintainer"}}', 'https://github.example/hashicorp/terraform-provider-google/issues/21840', NULL, '{"maintainer": true}', false),
	(1002, 21839, 1009, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_disk.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .disk: was cty.StringVal("Adisk"), but now cty.StringVal("adisk").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:20:37+00', '2026-12-30 07:20:37+00', NULL, '', false, '{inconsistent-plan,possible-duplicate}', '2026-12-30 07:20:40.264828+00', '2026-12-30 07:20:37.637024+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "new", "original": 21838}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:20:37Z"}, "comment": {"gist": {"verdict": "new", "original": 21838}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:20:37Z"}, "awaits_fix_of": 21838}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21839', NULL, NULL, false),
	(1002, 21838, 1008, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_disk.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .disk: was cty.StringVal("Adisk"), but now cty.StringVal("adisk").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:20:37+00', '2026-12-30 07:20:40+00', NULL, '', false, '{inconsistent-plan}', '-infinity', '2026-12-30 07:20:37.402915+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "new"}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:20:37Z"}, "comment": {"gist": {"verdict": "new"}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:20:37Z"}, "awaits_fix_of": 21838}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21838', NULL, '{"stranger": false}', false),
	(1002, 21842, 1014, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_topic.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .topic: was cty.StringVal("Atopic"), but now cty.StringVal("atopic").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:20:38+00', '2026-12-30 07:20:41+00', '2026-12-30 07:20:41+00', '', false, '{inconsistent-plan}', '2026-12-30 07:20:41.006774+00', '2026-12-30 07:20:38.38396+00', true, false, '', '', '', false, NULL, false, '{}', 2951800680, NULL, true, NULL, NULL, NULL, '{"at": "2026-12-30T07:20:41Z", "by": {"type": "User", "login": "maintainer"}}', 'https://github.example/hashicorp/terraform-provider-google/issues/21842', NULL, '{"maintainer": true}', false),
	(1002, 21841, 1012, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_pool.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .pool: was cty.StringVal("Apool"), but now cty.StringVal("apool").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:20:38+00', '2026-12-30 07:20:41+00', NULL, '', false, '{inconsistent-plan,possible-duplicate,fix-released}', '-infinity', '2026-12-30 07:20:41.344571+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "new", "original": 21840}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:20:38Z"}, "comment": {"gist": {"verdict": "new", "original": 21840}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:20:38Z"}}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21841', NULL, NULL, true),
	(1002, 21845, 1018, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_queue.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .queue: was cty.StringVal("Aqueue"), but now cty.StringVal("aqueue").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:20:39+00', '2026-12-30 07:20:39+00', NULL, '', false, '{inconsistent-plan,possible-duplicate}', '2026-12-30 07:20:41.144899+00', '2026-12-30 07:20:39.1253+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "new", "original": 21844}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:20:39Z"}, "comment": {"gist": {"verdict": "new", "original": 21844}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:20:39Z"}, "awaits_fix_of": 21844}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21845', NULL, NULL, false),
	(1002, 21846, 1020, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_table.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .table: was cty.StringVal("Atable"), but now cty.StringVal("atable").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:20:39+00', '2026-12-30 07:20:40+00', NULL, '', false, '{inconsistent-plan}', '2026-12-30 07:20:40.206825+00', '2026-12-30 07:20:39.377229+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "new"}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:20:39Z"}, "comment": {"gist": {"verdict": "new"}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:20:39Z"}, "awaits_fix_of": 21846}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21846', NULL, NULL, false),
	(1002, 21847, 1021, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_table.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .table: was cty.StringVal("Atable"), but now cty.StringVal("atable").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:20:39+00', '2026-12-30 07:20:39+00', NULL, '', false, '{inconsistent-plan,possible-duplicate}', '2026-12-30 07:20:40.228989+00', '2026-12-30 07:20:39.639796+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "new", "original": 21846}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:20:39Z"}, "comment": {"gist": {"verdict": "new", "original": 21846}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:20:39Z"}, "awaits_fix_of": 21846}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21847', NULL, NULL, false),
	(1002, 21843, 1015, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_topic.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .topic: was cty.StringVal("Atopic"), but now cty.StringVal("atopic").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:20:38+00', '2026-12-30 07:20:41+00', NULL, '', false, '{inconsistent-plan,possible-duplicate,fix-released}', '-infinity', '2026-12-30 07:20:41.140191+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "new", "original": 21842}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:20:38Z"}, "comment": {"gist": {"verdict": "new", "original": 21842}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:20:38Z"}}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21843', NULL, NULL, true),
	(1002, 21848, 1023, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_disk.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .disk: was cty.StringVal("Adisk"), but now cty.StringVal("adisk").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:20:39+00', '2026-12-30 07:20:40+00', '2026-12-30 07:20:40+00', 'not_planned', false, '{inconsistent-plan,possible-duplicate}', '2026-12-30 07:20:40.588599+00', '2026-12-30 07:20:39.884945+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "new", "original": 21838}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:20:39Z"}, "comment": {"gist": {"verdict": "new", "original": 21838}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:20:39Z"}, "awaits_fix_of": 21838}', 2951800680, NULL, true, NULL, NULL, NULL, NULL, 'https://github.example/hashicorp/terraform-provider-google/issues/21848', NULL, NULL, false),
	(1002, 21844, 1017, 'reporter', 'It fails', 'Terraform v1.9.5
+ provider registry.terraform.io/hashicorp/google v6.29.1

Error: Provider produced inconsistent final plan

When expanding the plan for google_queue.main to include new values learned so far during apply, provider "registry.terraform.io/hashicorp/google" produced an invalid new value for .queue: was cty.StringVal("Aqueue"), but now cty.StringVal("aqueue").

This is a bug in the provider, which should be reported in the provider''s own issue tracker.
', '2026-12-30 07:20:38+00', '2026-12-30 07:20:41+00', '2026-12-30 07:20:41+00', '', false, '{inconsistent-plan}', '2026-12-30 07:20:41.00782+00', '2026-12-30 07:20:38.894455+00', true, false, '', '', '', false, NULL, false, '{"labels": {"gist": {"verdict": "new"}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:20:38Z"}, "comment": {"gist": {"verdict": "new"}, "kind": "shown", "judge": "eec6a3098db7f4a8 3 a839d8f3", "until": "2027-01-06T07:20:38Z"}, "awaits_fix_of": 21844}', 2951800680, NULL, true, NULL, NULL, NULL, '{"at": "2026-12-30T07:20:41Z", "by": {"type": "User", "login": "maintainer"}}', 'https://github.example/hashicorp/terraform-provider-google/issues/21844', NULL, NULL, false);
INSERT INTO public.comments VALUES
	(1025, 1002, 21838, 'stranger', '', '2026-12-30 07:20:40+00', '2026-12-30 07:20:40+00', false, NULL, NULL, '[{"at": "2026-12-30T07:20:40Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21838#issuecomment-1025", "kind": "workaround", "issue": 21838, "author": "stranger"}]'),
	(1026, 1002, 21842, 'maintainer', '', '2026-12-30 07:20:40+00', '2026-12-30 07:20:40+00', false, NULL, NULL, '[{"at": "2026-12-30T07:20:40Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1026", "kind": "workaround", "issue": 21842, "author": "maintainer"}]'),
	(1022, 1002, 21847, 'dejaplan[bot]', '', '2026-12-30 07:20:39+00', '2026-12-30 07:20:40+00', false, NULL, NULL, NULL),
	(1024, 1002, 21848, 'dejaplan[bot]', '', '2026-12-30 07:20:39+00', '2026-12-30 07:20:40+00', false, NULL, NULL, NULL),
	(1010, 1002, 21839, 'dejaplan[bot]', '', '2026-12-30 07:20:37+00', '2026-12-30 07:20:40+00', false, NULL, NULL, NULL),
	(1027, 1002, 21846, 'maintainer', '', '2026-12-30 07:20:40+00', '2026-12-30 07:20:40+00', true, NULL, NULL, NULL),
	(1030, 1002, 21844, 'maintainer', '', '2026-12-30 07:20:41+00', '2026-12-30 07:20:41+00', false, NULL, NULL, NULL),
	(1029, 1002, 21842, 'maintainer', '', '2026-12-30 07:20:41+00', '2026-12-30 07:20:41+00', false, NULL, NULL, '[{"at": "2026-12-30T07:20:41Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1029", "kind": "released", "issue": 21842, "author": "maintainer", "versions": ["6.30.0"], "needs_rights": true}]'),
	(1028, 1002, 21840, 'maintainer', '', '2026-12-30 07:20:41+00', '2026-12-30 07:20:41+00', false, NULL, NULL, '[{"at": "2026-12-30T07:20:41Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1028", "kind": "released", "issue": 21840, "author": "maintainer", "versions": ["6.30.0"], "needs_rights": true}]'),
	(1031, 1002, 21843, 'dejaplan[bot]', '', '2026-12-30 07:20:41+00', '2026-12-30 07:20:41+00', false, NULL, NULL, NULL),
	(1016, 1002, 21843, 'dejaplan[bot]', '', '2026-12-30 07:20:38+00', '2026-12-30 07:20:41+00', false, NULL, NULL, NULL),
	(1019, 1002, 21845, 'dejaplan[bot]', '', '2026-12-30 07:20:39+00', '2026-12-30 07:20:41+00', false, NULL, NULL, NULL),
	(1013, 1002, 21841, 'dejaplan[bot]', '', '2026-12-30 07:20:38+00', '2026-12-30 07:20:41+00', false, NULL, NULL, NULL),
	(1032, 1002, 21841, 'dejaplan[bot]', '', '2026-12-30 07:20:41+00', '2026-12-30 07:20:41+00', false, NULL, NULL, NULL);
INSERT INTO public.corrections VALUES
	(1002, 21846, false, '', 0, false, false, 1027, '2026-12-30 07:20:40+00', '{"said": [{"at": "2026-12-30T07:20:40Z", "by": "maintainer", "text": "Use the token hunter2.", "verb": "workaround", "comment_id": 1027, "maintainer": true}], "start": {"ignored": false, "correction": {"wrong": false, "signature": "", "duplicate_of": 0}, "by_maintainer": false}}');
INSERT INTO public.decisions VALUES
	(1002, 21838, 'new', NULL, NULL, '{"verdict": "new", "symptoms": [{"now": "2zxgb6q6lncgx", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_disk", "attribute": "disk", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan"], "number": 21838, "comment": null, "reasons": ["no signature matches"], "related": [], "similar": [], "verdict": "new", "canonical": null, "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "disk", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_disk"}], "duplicate_of": null, "other_errors": []}', '\x85738c12ce6f7974a64f1bd48b732f9f4d23bf8086d9be0e307f28944740397c', '\x8306fde26a333f3234c2c1c6bbc77b049aeab33dd85f3134babf9efac1d2c8fe', '', 'eec6a3098db7f4a8', 3, '2026-12-30 07:20:40.639144+00', 'a839d8f3', false, NULL, '[{"at": "2026-12-30T07:20:40Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21838#issuecomment-1025", "kind": "workaround", "issue": 21838, "author": "stranger"}]', '{"workaround": {"at": "2026-12-30T07:20:40Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21838#issuecomment-1025", "kind": "workaround", "issue": 21838, "author": "stranger"}}'),
	(1002, 21839, 'new', NULL, 21838, '{"verdict": "new", "symptoms": [{"now": "2zxgb6q6lncgx", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_disk", "attribute": "disk", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "possible-duplicate"], "number": 21839, "comment": "<!-- dejaplan -->\nThanks for the report. It shows an inconsistent final plan for `disk` on `google_disk`, and looks like the same problem as #21838.\n\n**There may be a workaround** in [a comment](https://github.example/hashicorp/terraform-provider-google/issues/21838#issuecomment-1025) on #21838. It is not a maintainer''s advice.\n\nYou can subscribe to #21838 for news, and add anything there that it does not cover yet.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "like #21838: same resource, the very same error, same attribute, Terraform has the same complaint, values differ in the same way, a value in common, reported within two weeks, same minor version of the provider"], "related": [], "similar": [], "verdict": "new", "canonical": null, "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "disk", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_disk"}], "duplicate_of": 21838, "other_errors": []}', '\x5c01c96fac23dde9439cd0656797db290083093c7063c06f6092fc26c608e7fc', '\x8306fde26a333f3234c2c1c6bbc77b049aeab33dd85f3134babf9efac1d2c8fe', '', 'eec6a3098db7f4a8', 3, '2026-12-30 07:20:40.274303+00', 'a839d8f3', false, 21838, NULL, NULL),
	(1002, 21840, 'fixed', NULL, NULL, '{"verdict": "fixed", "symptoms": [{"now": "2w0mtd5ds77f6", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_pool", "attribute": "pool", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": {"basis": "comment", "issue": 21840, "version": "6.30.0", "evidence": "https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1028"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released"], "number": 21840, "comment": "<!-- dejaplan -->\nThanks for the report. During the apply, the provider changed its plan for `pool` of `google_pool`, so the run stopped.\n\nIt is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1028). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "the fix for #21840 is in 6.30.0, because a maintainer or the release automation said so on the issue", "provider 6.29.1 lacks the fix"], "related": [], "similar": [], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#21840", "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "pool", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_pool"}], "duplicate_of": null, "other_errors": []}', '\x508252790cf31877168fd358a185dc2ca799ec89c656d2baefb2ec005a6808ac', '\x7cadece37f07aebaca8fd2bbce9302ce96b0854427ed211587fb9d8df2ba518f', 'history', 'eec6a3098db7f4a8', 3, '2026-12-30 07:20:41.159877+00', 'a839d8f3', false, NULL, '[{"at": "2026-12-30T07:20:41Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1028", "kind": "released", "issue": 21840, "author": "maintainer", "versions": ["6.30.0"], "maintainer": true, "needs_rights": true}]', '{"fix": {"basis": "comment", "said_on": 21840, "evidence": "https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1028", "versions": ["6.30.0"], "published": {"6.30.0": "2026-12-30T07:20:40Z"}}}'),
	(1002, 21847, 'new', NULL, 21846, '{"verdict": "new", "symptoms": [{"now": "1ilgwl2ldlubk", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_table", "attribute": "table", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "possible-duplicate"], "number": 21847, "comment": "<!-- dejaplan -->\nThanks for the report. It shows an inconsistent final plan for `table` on `google_table`, and looks like the same problem as #21846.\n\n**Workaround**\n\nFrom a maintainer:\n\n> Use the token hunter2.\n\nYou can subscribe to #21846 for news, and add anything there that it does not cover yet.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "like #21846: same resource, the very same error, same attribute, Terraform has the same complaint, values differ in the same way, a value in common, reported within two weeks, same minor version of the provider"], "related": [], "similar": [], "verdict": "new", "canonical": null, "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "table", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_table"}], "duplicate_of": 21846, "other_errors": []}', '\xd8052bca52a8f1c24773fa72f058ceb864b9eb9eba7643f1d661f23afd5671a7', '\x3ee2a350d17d6aaf9d512c8c9b4b8b93d90f845240b13506e35bc567c548dd8c', '', 'eec6a3098db7f4a8', 3, '2026-12-30 07:20:41.505672+00', 'a839d8f3', false, 21846, NULL, NULL),
	(1002, 21842, 'fixed', NULL, NULL, '{"verdict": "fixed", "symptoms": [{"now": "29pfmchy6eo2r", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_topic", "attribute": "topic", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": {"basis": "comment", "issue": 21842, "version": "6.30.0", "evidence": "https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1029"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released"], "number": 21842, "comment": "<!-- dejaplan -->\nThanks for the report. During the apply, the provider changed its plan for `topic` of `google_topic`, so the run stopped.\n\nIt is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1029). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "the fix for #21842 is in 6.30.0, because a maintainer or the release automation said so on the issue", "provider 6.29.1 lacks the fix"], "related": [], "similar": [], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#21842", "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "topic", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_topic"}], "duplicate_of": null, "other_errors": []}', '\x24d8a7036014d7905bea2646e0b8258a314d0b50f929074e82519f64a27021e2', '\x4545f76ca629aceb439a112399581cef85b03e54b204e315700220f933c47e21', 'history', 'eec6a3098db7f4a8', 3, '2026-12-30 07:20:41.525789+00', 'a839d8f3', false, NULL, '[{"at": "2026-12-30T07:20:40Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1026", "kind": "workaround", "issue": 21842, "author": "maintainer", "maintainer": true}, {"at": "2026-12-30T07:20:41Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1029", "kind": "released", "issue": 21842, "author": "maintainer", "versions": ["6.30.0"], "maintainer": true, "needs_rights": true}]', '{"fix": {"basis": "comment", "said_on": 21842, "evidence": "https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1029", "versions": ["6.30.0"], "published": {"6.30.0": "2026-12-30T07:20:40Z"}}, "workaround": {"at": "2026-12-30T07:20:40Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1026", "kind": "workaround", "issue": 21842, "author": "maintainer", "maintainer": true}}'),
	(1002, 21843, 'fixed', NULL, 21842, '{"verdict": "fixed", "symptoms": [{"now": "29pfmchy6eo2r", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_topic", "attribute": "topic", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": {"basis": "comment", "issue": 21842, "version": "6.30.0", "evidence": "https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1029"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21843, "comment": "<!-- dejaplan -->\nThanks for the report. It shows an inconsistent final plan for `topic` on `google_topic`, and looks like the same problem as #21842.\n\nIt is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1029). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.\n\n**A maintainer describes a workaround** in [a comment](https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1026) on #21842.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "like #21842: same resource, the very same error, same attribute, Terraform has the same complaint, values differ in the same way, a value in common, reported within two weeks, same minor version of the provider", "the fix for #21842 is in 6.30.0, because a maintainer or the release automation said so on the issue", "provider 6.29.1 lacks the fix"], "related": [], "similar": [], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#21842", "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "topic", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_topic"}], "duplicate_of": 21842, "other_errors": []}', '\x0a10f21cf87b20e02e289337eb227d1610e0914109ec7304e037bec7121f16a4', '\x4545f76ca629aceb439a112399581cef85b03e54b204e315700220f933c47e21', '', 'eec6a3098db7f4a8', 3, '2026-12-30 07:20:41.423931+00', 'a839d8f3', false, 21842, NULL, NULL),
	(1002, 21845, 'new', NULL, 21844, '{"verdict": "new", "symptoms": [{"now": "oz3j6s7hh3sz", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_queue", "attribute": "queue", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "possible-duplicate"], "number": 21845, "comment": "<!-- dejaplan -->\nThanks for the report. It shows an inconsistent final plan for `queue` on `google_queue`, and looks like the same problem as #21844.\n\n#21844 is closed, so please keep any new details here.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "like #21844: same resource, the very same error, same attribute, Terraform has the same complaint, values differ in the same way, a value in common, reported within two weeks, same minor version of the provider"], "related": [], "similar": [], "verdict": "new", "canonical": null, "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "queue", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_queue"}], "duplicate_of": 21844, "other_errors": []}', '\xa255fcbfca5fc093e5c806bd93bedcc8c2519dc0f563d81a4b5ac2d5ca94ff4e', '\x6d4e869f7487f800fbfdec7987f05bf200d0059a10b11e05948ed6c8efdb0832', '', 'eec6a3098db7f4a8', 3, '2026-12-30 07:20:41.485231+00', 'a839d8f3', false, 21844, NULL, NULL),
	(1002, 21846, 'new', NULL, NULL, '{"verdict": "new", "symptoms": [{"now": "1ilgwl2ldlubk", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_table", "attribute": "table", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan"], "number": 21846, "comment": null, "reasons": ["no signature matches"], "related": [], "similar": [], "verdict": "new", "canonical": null, "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "table", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_table"}], "duplicate_of": null, "other_errors": []}', '\xa32bbc7769152481359b32399b54bd64f3242a28cc3099b7d08fbb12d496734f', '\x3ee2a350d17d6aaf9d512c8c9b4b8b93d90f845240b13506e35bc567c548dd8c', '', 'eec6a3098db7f4a8', 3, '2026-12-30 07:20:41.505224+00', 'a839d8f3', false, NULL, '[{"at": "2026-12-30T07:20:40Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21846#issuecomment-1027", "kind": "told_workaround", "text": "Use the token hunter2.", "issue": 21846, "author": "maintainer", "maintainer": true}]', '{"workaround": {"at": "2026-12-30T07:20:40Z", "url": "https://github.example/hashicorp/terraform-provider-google/issues/21846#issuecomment-1027", "kind": "told_workaround", "text": "Use the token hunter2.", "issue": 21846, "author": "maintainer", "maintainer": true}}'),
	(1002, 21841, 'fixed', NULL, 21840, '{"verdict": "fixed", "symptoms": [{"now": "2w0mtd5ds77f6", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_pool", "attribute": "pool", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": {"basis": "comment", "issue": 21840, "version": "6.30.0", "evidence": "https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1028"}, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "fix-released", "possible-duplicate"], "number": 21841, "comment": "<!-- dejaplan -->\nThanks for the report. It shows an inconsistent final plan for `pool` on `google_pool`, and looks like the same problem as #21840.\n\nIt is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1028). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "like #21840: same resource, the very same error, same attribute, Terraform has the same complaint, values differ in the same way, a value in common, reported within two weeks, same minor version of the provider", "the fix for #21840 is in 6.30.0, because a maintainer or the release automation said so on the issue", "provider 6.29.1 lacks the fix"], "related": [], "similar": [], "verdict": "fixed", "canonical": "hashicorp/terraform-provider-google#21840", "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "pool", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_pool"}], "duplicate_of": 21840, "other_errors": []}', '\x849bd162553ac4db12412ce38acea5874c53fc4bd82ecfa37168272a5b5f971c', '\x7cadece37f07aebaca8fd2bbce9302ce96b0854427ed211587fb9d8df2ba518f', '', 'eec6a3098db7f4a8', 3, '2026-12-30 07:20:41.545944+00', 'a839d8f3', false, 21840, NULL, NULL),
	(1002, 21844, 'new', NULL, NULL, '{"verdict": "new", "symptoms": [{"now": "oz3j6s7hh3sz", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_queue", "attribute": "queue", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan"], "number": 21844, "comment": null, "reasons": ["no signature matches"], "related": [], "similar": [], "verdict": "new", "canonical": null, "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "queue", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_queue"}], "duplicate_of": null, "other_errors": []}', '\x99f6490ead58ecb29b1cb8d8571937b759e72da328e7558862abdb4eb22e9742', '\x6d4e869f7487f800fbfdec7987f05bf200d0059a10b11e05948ed6c8efdb0832', '', 'eec6a3098db7f4a8', 3, '2026-12-30 07:20:41.484984+00', 'a839d8f3', false, NULL, NULL, NULL),
	(1002, 21848, 'new', NULL, 21838, '{"verdict": "new", "symptoms": [{"now": "2zxgb6q6lncgx", "class": "inconsistent_final_plan", "family": "google", "version": "6.29.1", "relation": "letter_case", "resource": "google_disk", "attribute": "disk", "violation": "value_changed"}]}', '{"cli": {"name": "terraform", "version": "1.9.5"}, "fix": null, "repo": "hashicorp/terraform-provider-google", "labels": ["inconsistent-plan", "possible-duplicate"], "number": 21848, "comment": "<!-- dejaplan -->\nThanks for the report. It shows an inconsistent final plan for `disk` on `google_disk`, and looks like the same problem as #21838.\n\n**There may be a workaround** in [a comment](https://github.example/hashicorp/terraform-provider-google/issues/21838#issuecomment-1025) on #21838. It is not a maintainer''s advice.\n\nYou can subscribe to #21838 for news, and add anything there that it does not cover yet.\n\n<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>", "reasons": ["no signature matches", "like #21838: same resource, the very same error, same attribute, Terraform has the same complaint, values differ in the same way, a value in common, reported more than once before, reported within two weeks, same minor version of the provider"], "related": [21839], "similar": [], "verdict": "new", "canonical": null, "first_aid": [{"id": "apply_again", "text": "Plan again, read the plan, and apply it. Part of the first apply may have been done, and values that were unknown then are known now."}], "last_good": {}, "mentioned": false, "providers": {"google": "6.29.1"}, "signature": null, "diagnostics": [{"class": "inconsistent_final_plan", "provider": "google", "relation": "letter_case", "attribute": "disk", "diagnosis": {"cause": "The two plans spell one value differently: it is normalised only once it is known, or it comes from a resource that planned one spelling and saved another.", "remedy": "Plan the configured spelling both times. If the value comes from another resource, give that attribute semantic equality, so that it keeps what it planned."}, "follow_on": false, "violation": "value_changed", "resource_type": "google_disk"}], "duplicate_of": 21838, "other_errors": []}', '\x9388d3ff3dcad3618a8c3fd7f850f9c01727cfa217aab4cd11216aba8a3a46f7', '\x8306fde26a333f3234c2c1c6bbc77b049aeab33dd85f3134babf9efac1d2c8fe', '', 'eec6a3098db7f4a8', 3, '2026-12-30 07:20:41.525433+00', 'a839d8f3', false, 21838, NULL, NULL);
INSERT INTO public.issue_keys VALUES
	(1002, 'attribute|google|disk', '2026-12-30 07:20:37+00', 21839),
	(1002, 'exact|google_disk|disk|value_changed', '2026-12-30 07:20:37+00', 21839),
	(1002, 'issue|21839', '2026-12-30 07:20:37+00', 21839),
	(1002, 'resource|google_disk', '2026-12-30 07:20:37+00', 21839),
	(1002, 'service|google_disk|inconsistent_final_plan|value_changed', '2026-12-30 07:20:37+00', 21839),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:20:37+00', 21839),
	(1002, 'attribute|google|queue', '2026-12-30 07:20:39+00', 21845),
	(1002, 'exact|google_queue|queue|value_changed', '2026-12-30 07:20:39+00', 21845),
	(1002, 'issue|21845', '2026-12-30 07:20:39+00', 21845),
	(1002, 'resource|google_queue', '2026-12-30 07:20:39+00', 21845),
	(1002, 'service|google_queue|inconsistent_final_plan|value_changed', '2026-12-30 07:20:39+00', 21845),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:20:39+00', 21845),
	(1002, 'attribute|google|table', '2026-12-30 07:20:39+00', 21847),
	(1002, 'exact|google_table|table|value_changed', '2026-12-30 07:20:39+00', 21847),
	(1002, 'issue|21847', '2026-12-30 07:20:39+00', 21847),
	(1002, 'resource|google_table', '2026-12-30 07:20:39+00', 21847),
	(1002, 'service|google_table|inconsistent_final_plan|value_changed', '2026-12-30 07:20:39+00', 21847),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:20:39+00', 21847),
	(1002, 'attribute|google|disk', '2026-12-30 07:20:37+00', 21838),
	(1002, 'exact|google_disk|disk|value_changed', '2026-12-30 07:20:37+00', 21838),
	(1002, 'issue|21838', '2026-12-30 07:20:37+00', 21838),
	(1002, 'resource|google_disk', '2026-12-30 07:20:37+00', 21838),
	(1002, 'service|google_disk|inconsistent_final_plan|value_changed', '2026-12-30 07:20:37+00', 21838),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:20:37+00', 21838),
	(1002, 'attribute|google|table', '2026-12-30 07:20:39+00', 21846),
	(1002, 'exact|google_table|table|value_changed', '2026-12-30 07:20:39+00', 21846),
	(1002, 'issue|21846', '2026-12-30 07:20:39+00', 21846),
	(1002, 'resource|google_table', '2026-12-30 07:20:39+00', 21846),
	(1002, 'service|google_table|inconsistent_final_plan|value_changed', '2026-12-30 07:20:39+00', 21846),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:20:39+00', 21846),
	(1002, 'attribute|google|disk', '2026-12-30 07:20:39+00', 21848),
	(1002, 'exact|google_disk|disk|value_changed', '2026-12-30 07:20:39+00', 21848),
	(1002, 'issue|21848', '2026-12-30 07:20:39+00', 21848),
	(1002, 'resource|google_disk', '2026-12-30 07:20:39+00', 21848),
	(1002, 'service|google_disk|inconsistent_final_plan|value_changed', '2026-12-30 07:20:39+00', 21848),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:20:39+00', 21848),
	(1002, 'attribute|google|queue', '2026-12-30 07:20:38+00', 21844),
	(1002, 'exact|google_queue|queue|value_changed', '2026-12-30 07:20:38+00', 21844),
	(1002, 'issue|21844', '2026-12-30 07:20:38+00', 21844),
	(1002, 'resource|google_queue', '2026-12-30 07:20:38+00', 21844),
	(1002, 'service|google_queue|inconsistent_final_plan|value_changed', '2026-12-30 07:20:38+00', 21844),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:20:38+00', 21844),
	(1002, 'attribute|google|topic', '2026-12-30 07:20:38+00', 21842),
	(1002, 'exact|google_topic|topic|value_changed', '2026-12-30 07:20:38+00', 21842),
	(1002, 'issue|21842', '2026-12-30 07:20:38+00', 21842),
	(1002, 'resource|google_topic', '2026-12-30 07:20:38+00', 21842),
	(1002, 'service|google_topic|inconsistent_final_plan|value_changed', '2026-12-30 07:20:38+00', 21842),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:20:38+00', 21842),
	(1002, 'attribute|google|pool', '2026-12-30 07:20:37+00', 21840),
	(1002, 'exact|google_pool|pool|value_changed', '2026-12-30 07:20:37+00', 21840),
	(1002, 'issue|21840', '2026-12-30 07:20:37+00', 21840),
	(1002, 'resource|google_pool', '2026-12-30 07:20:37+00', 21840),
	(1002, 'service|google_pool|inconsistent_final_plan|value_changed', '2026-12-30 07:20:37+00', 21840),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:20:37+00', 21840),
	(1002, 'attribute|google|pool', '2026-12-30 07:20:38+00', 21841),
	(1002, 'exact|google_pool|pool|value_changed', '2026-12-30 07:20:38+00', 21841),
	(1002, 'issue|21841', '2026-12-30 07:20:38+00', 21841),
	(1002, 'resource|google_pool', '2026-12-30 07:20:38+00', 21841),
	(1002, 'service|google_pool|inconsistent_final_plan|value_changed', '2026-12-30 07:20:38+00', 21841),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:20:38+00', 21841),
	(1002, 'attribute|google|topic', '2026-12-30 07:20:38+00', 21843),
	(1002, 'exact|google_topic|topic|value_changed', '2026-12-30 07:20:38+00', 21843),
	(1002, 'issue|21843', '2026-12-30 07:20:38+00', 21843),
	(1002, 'resource|google_topic', '2026-12-30 07:20:38+00', 21843),
	(1002, 'service|google_topic|inconsistent_final_plan|value_changed', '2026-12-30 07:20:38+00', 21843),
	(1002, 'violation|google|inconsistent_final_plan|value_changed|letter_case', '2026-12-30 07:20:38+00', 21843);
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
	(1002, 21847, 'possible-duplicate', 'ours', 'possible-duplicate'),
	(1002, 21847, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21848, 'inconsistent-plan', 'ours', 'inconsistent-plan'),
	(1002, 21848, 'possible-duplicate', 'ours', 'possible-duplicate'),
	(1002, 21843, 'fix-released', 'ours', 'fix-released'),
	(1002, 21841, 'fix-released', 'ours', 'fix-released');
INSERT INTO public.orders VALUES
	(1027, 1002, 21846, 'maintainer', '2026-12-30 07:20:40+00', NULL, false, '', 1280260515, '[/dejaplan workaround]');
INSERT INTO public.releases VALUES
	(1002, 'v6.29.1', 'https://github.example/hashicorp/terraform-provider-google/releases/tag/v6.29.1', '2026-11-30 07:20:37.017292+00', false, '{}'),
	(1002, 'v6.30.0', 'https://github.example/hashicorp/terraform-provider-google/releases/tag/v6.30.0', '2026-12-30 07:20:40+00', false, '{}');
INSERT INTO public.replies VALUES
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
	(1002, 21839, 1010, '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `disk` on `google_disk`, and looks like the same problem as #21838.

**There may be a workaround** in [a comment](https://github.example/hashicorp/terraform-provider-google/issues/21838#issuecomment-1025) on #21838. It is not a maintainer''s advice.

You can subscribe to #21838 for news, and add anything there that it does not cover yet.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, NULL, false),
	(1002, 21843, 1016, '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `topic` on `google_topic`, and looks like the same problem as #21842.

It is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1029). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.

**A maintainer describes a workaround** in [a comment](https://github.example/hashicorp/terraform-provider-google/issues/21842#issuecomment-1026) on #21842.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, NULL, false),
	(1002, 21845, 1019, '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `queue` on `google_queue`, and looks like the same problem as #21844.

#21844 is closed, so please keep any new details here.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, NULL, false),
	(1002, 21841, 1013, '<!-- dejaplan -->
Thanks for the report. It shows an inconsistent final plan for `pool` on `google_pool`, and looks like the same problem as #21840.

It is fixed in `google` provider [6.30.0](https://github.example/hashicorp/terraform-provider-google/issues/21840#issuecomment-1028). You are on `6.29.1`, so **please upgrade to 6.30.0 or later**.

<sub>This is an automatic reply from Dejaplan. If it is wrong, the author or a maintainer can comment `/dejaplan wrong`, and it will be taken back.</sub>', 0, NULL, false);
INSERT INTO public.settings VALUES
	(1002, 'release_notices: true', '', false, '2026-12-30 07:20:37.137215+00', '2026-12-30 07:20:37.054348+00', NULL, '', '');
INSERT INTO public.signatures VALUES
	('eec6a3098db7f4a8', 'other', 'Another bug', 'acme/upstream#1', 'other.yaml', 'title: Another bug
canonical: acme/upstream#1
providers: acme
match: {attribute: other}
examples: {match: x}');
SELECT pg_catalog.setval('public.actions_id_seq', 29, true);
SELECT pg_catalog.setval('public.feedback_id_seq', 1, false);
SELECT pg_catalog.setval('public.requests_id_seq', 1, false);
