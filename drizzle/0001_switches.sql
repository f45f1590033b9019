CREATE TABLE `switches` (
	`change_id` integer PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`dialect` text NOT NULL,
	`subject` text NOT NULL,
	`name` text NOT NULL,
	`root` text NOT NULL,
	`projects` text NOT NULL,
	`settings` text NOT NULL,
	`reason` text NOT NULL,
	`tokens` integer NOT NULL,
	`agent_tokens` integer NOT NULL,
	`use` text NOT NULL,
	FOREIGN KEY (`change_id`) REFERENCES `changes`(`id`) ON UPDATE no action ON DELETE no action
);
