CREATE TABLE `audits` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`mode` text NOT NULL,
	`roots` text NOT NULL,
	`only_agents` text,
	`only_label` text,
	`models` text NOT NULL,
	`started_at` integer NOT NULL,
	`closed_at` integer,
	`words_at_start` integer NOT NULL,
	`words_at_close` integer
);
--> statement-breakpoint
CREATE TABLE `dismissals` (
	`kind` text NOT NULL,
	`key` text NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`kind`, `key`)
);
--> statement-breakpoint
CREATE TABLE `reviews` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`audit_id` integer,
	`agent_id` text NOT NULL,
	`dialect` text NOT NULL,
	`name` text NOT NULL,
	`path` text NOT NULL,
	`root` text NOT NULL,
	`sha256` text NOT NULL,
	`desc_words` integer NOT NULL,
	`content` text NOT NULL,
	`revision` integer NOT NULL,
	`updated_at` integer NOT NULL,
	`saved_at` integer,
	`ledger_path` text NOT NULL,
	`ledger_key` text NOT NULL,
	FOREIGN KEY (`audit_id`) REFERENCES `audits`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `reviews_agent` ON `reviews` (`agent_id`);--> statement-breakpoint
CREATE INDEX `reviews_audit` ON `reviews` (`audit_id`);--> statement-breakpoint
CREATE TABLE `snapshots` (
	`agent_id` text NOT NULL,
	`sha256` text NOT NULL,
	`name` text,
	`path` text NOT NULL,
	`desc_words` integer NOT NULL,
	`body_lines` integer NOT NULL,
	`text` text NOT NULL,
	`first_seen_at` integer NOT NULL,
	PRIMARY KEY(`agent_id`, `sha256`)
);
--> statement-breakpoint
CREATE INDEX `snapshots_sha256` ON `snapshots` (`sha256`);--> statement-breakpoint
CREATE TABLE `change_files` (
	`change_id` integer NOT NULL,
	`position` integer NOT NULL,
	`path` text NOT NULL,
	`real_path` text NOT NULL,
	`before_bytes` blob,
	`before_mode` integer,
	`before_link` text,
	`after_bytes` blob,
	`after_mode` integer,
	`after_link` text,
	`added` integer NOT NULL,
	`removed` integer NOT NULL,
	`kind` text NOT NULL,
	PRIMARY KEY(`change_id`, `position`),
	FOREIGN KEY (`change_id`) REFERENCES `changes`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `changes` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`title` text NOT NULL,
	`status` text NOT NULL,
	`review_id` integer,
	`undoes` integer,
	`digest` text NOT NULL,
	`made_folders` text NOT NULL,
	`emptied_folders` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `changes_review` ON `changes` (`review_id`);--> statement-breakpoint
CREATE INDEX `changes_undoes` ON `changes` (`undoes`);--> statement-breakpoint
CREATE TABLE `decisions` (
	`review_id` integer PRIMARY KEY NOT NULL,
	`action` text DEFAULT 'pending' NOT NULL,
	`decided_at` integer,
	`draft` text,
	`change_id` integer,
	`found` text,
	`judged_sha256` text,
	FOREIGN KEY (`review_id`) REFERENCES `reviews`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `model_drafts` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`agent_id` text NOT NULL,
	`sha256` text NOT NULL,
	`source` text NOT NULL,
	`content` text NOT NULL,
	`at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `model_drafts_agent` ON `model_drafts` (`agent_id`);--> statement-breakpoint
CREATE TABLE `ledger_updates` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`ledger_path` text NOT NULL,
	`update` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `residency_commits` (
	`root` text PRIMARY KEY NOT NULL,
	`commit` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `residency_points` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`root` text NOT NULL,
	`dialect` text NOT NULL,
	`source` text NOT NULL,
	`at` integer NOT NULL,
	`changes` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `residency_points_root` ON `residency_points` (`root`);--> statement-breakpoint
CREATE TABLE `project_agents` (
	`project` text PRIMARY KEY NOT NULL,
	`names` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `usage_events` (
	`source_id` integer NOT NULL,
	`key` text NOT NULL,
	`kind` text NOT NULL,
	`name` text,
	`at` integer,
	`project` text,
	`session` text,
	`run_id` text,
	`call_id` text,
	`tokens` integer,
	PRIMARY KEY(`source_id`, `key`),
	FOREIGN KEY (`source_id`) REFERENCES `usage_sources`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `usage_files` (
	`source_id` integer NOT NULL,
	`path` text NOT NULL,
	`stamp` text,
	`summary` text NOT NULL,
	`cursor` text,
	PRIMARY KEY(`source_id`, `path`),
	FOREIGN KEY (`source_id`) REFERENCES `usage_sources`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `usage_sources` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`kind` text NOT NULL,
	`path` text NOT NULL,
	`status` text DEFAULT 'ok' NOT NULL,
	`message` text,
	`skipped_lines` integer DEFAULT 0 NOT NULL,
	`first_skipped_line` integer,
	`read_at` integer,
	`periods` text NOT NULL,
	`revision` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `usage_sources_place` ON `usage_sources` (`kind`,`path`);