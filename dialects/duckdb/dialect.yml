title: DuckDB
relatives: [motherduck]

profile:
  keys: [database, schema, path, external_root, disable_transactions]
  defaults: {database: memory, schema: main, path: ":memory:", external_root: ., disable_transactions: "false"}
  database_from_path: path

syntax:
  escape_strings: true
  dollar_quotes: true
  dollar_tags: true
  nested_comments: true
  colon_aliases: true
  any_typed_literals: true
  json_arrows: true
  caret_is_power: true
  lacks: >-
    empty_select top star_except bare_join bare_cte trailing_argument any_clause_order qualified_using bare_subquery
    bare_outer minus comma_after_ctes
  reserved: >-
    asc by case check column constraint create cross default desc end for full group ilike inner is join left like limit
    natural not order outer primary references right table to unique window
  file_tables: true
  needs_as: &keywords >-
    abort absolute access action add admin after aggregate all also alter always analyse analyze and anti any array
    as asc asof assertion assignment asymmetric at attach attribute authorization backward before begin between
    bigint binary bit boolean both by cache call called cascade cascaded case cast catalog centuries century chain
    char character characteristics check checkpoint class close cluster coalesce collate collation column columns
    comment comments commit committed compression concurrently configuration conflict connection constraint
    constraints content continue conversion copy cost create cross csv cube current cursor cycle data database day
    days deallocate dec decade decades decimal declare default defaults deferrable deferred definer delete delimiter
    delimiters depends desc describe detach dictionary disable discard distinct do document domain double drop each
    else enable encoding encrypted end enum error escape event except exclude excluding exclusive execute exists
    explain export export_state extension extensions external extract false family fetch filter first float
    following for force foreign forward freeze from full function functions generated glob global grant granted
    group grouping grouping_id groups handler having header hold hour hours identity if ignore ilike immediate
    immutable implicit import in include including increment index indexes inherit inherits initially inline inner
    inout input insensitive insert install instead int integer intersect interval into invoker is isnull isolation
    join json key label lambda language large last lateral leading leakproof left level like limit listen load local
    location lock locked logged macro map mapping match matched materialized maxvalue merge method microsecond
    microseconds millennia millennium millisecond milliseconds minute minutes minvalue mode month months move name
    names national natural nchar new next no none not nothing notify notnull nowait null nullif nulls numeric object
    of off offset oids old on only operator option options or order ordinality others out outer over overlaps
    overlay overriding owned owner parallel parser partial partition partitioned passing password percent persistent
    pivot pivot_longer pivot_wider placing plans policy position positional pragma preceding precision prepare
    prepared preserve primary prior privileges procedural procedure program publication qualify quarter quarters
    quote range read real reassign recheck recursive ref references referencing refresh reindex relative release
    rename repeatable replace replica reset respect restart restrict returning returns revoke right role rollback
    rollup row rows rule sample savepoint schema schemas scope scroll search second seconds secret security select
    semi sequence sequences serializable server session set setof sets share show similar simple skip smallint
    snapshot some sorted source sql stable standalone start statement statistics stdin stdout storage stored strict
    strip struct subscription substring summarize symmetric sysid system table tables tablesample tablespace target
    temp template temporary text then ties time timestamp to trailing transaction transform treat trigger trim true
    truncate trusted try_cast type types unbounded uncommitted unencrypted union unique unknown unlisten unlogged
    unpack unpivot until update use user using vacuum valid validate validator value values varchar variable
    variadic varying verbose version view views virtual volatile week weeks when where whitespace window with within
    without work wrapper write xml xmlattributes xmlconcat xmlelement xmlexists xmlforest xmlnamespaces xmlparse
    xmlpi xmlroot xmlserialize xmltable year years yes zone

names:
  columns_ignore_case: true
  relations_ignore_case: true
  bare_letters: true
  bare_symbols: $

features:
  row_as_value: true
  transactions: true
  transactional_ddl: true
  merge_rejects_repeats: false
  binds_by_name: true
  live_columns: true
  live_schema: true
  grants: false

seed_types: {verbatim_text: true}

statements:
  now: now()::timestamp
  timestamp: "'{1}+00'" # untyped, so that it suits a date or either kind of timestamp
  seeds: {typed: "{1}"}

materializations:
  external: {kind: view}
  table_function: {kind: macro table}

strategies:
  microbatch: {template: replace_window, refuses: [unique_key]}

default_strategy: {keyed: delete+insert}

settings:
  indexes:
    type: records
    fields: {columns: {type: texts, required: true, columns: true}, unique: {type: bool}}
  merge_update_condition: {type: texts}
  merge_insert_condition: {type: texts}
  merge_update_set_expressions: {type: refused}
  merge_on_using_columns: {type: refused}
  merge_clauses: {type: refused}
  parameters: {type: texts, only: table_function}
  location:
    type: text
    only: external
    rendered: true
    default: "{{ external_location(this, config) }}"
  format: {type: text, only: external, rendered: true, one_of: [parquet, csv, json]}
  delimiter: {type: text, only: external}
  options: {type: pairs, only: external}
  parquet_read_options: {type: pairs, only: external}
  csv_read_options: {type: pairs, only: external}
  json_read_options: {type: pairs, only: external}
  plugin: {type: refused, only: external}
  glue_register: {type: refused, only: external}

constraints: {not_null: enforced, unique: enforced, primary_key: enforced, foreign_key: enforced, check: enforced}

columns:
  distinct_cte_names: true
  unaliased: normal_form
  values: {format: col%d}
  cast_names: {
    int: INTEGER, integer: INTEGER, bigint: BIGINT, varchar: VARCHAR, text: VARCHAR, boolean: BOOLEAN,
    timestamp: TIMESTAMP,
  }
  call_names: {
    coalesce: COALESCE, ifnull: COALESCE, trim: "", substring: "", position: "", overlay: "", extract: "",
    if: "", date: "", row: "", grouping: "", grouping_id: "", try: "", any: "", all: "", some: "",
  }
  keywords: *keywords
  stored_case_wins: true
  numbers_duplicates: true
  using_keeps_order: true
  comma_is_join: true
  pseudo: user rowid filename file_row_number alias unnamed_subquery unnamed_subquery2
  struct_unnest: unnest
  columns_function: columns
  aliases_in: select where group having qualify order
  implicit_lateral: true
  methods: true
  builtin_prefixes: main
  pivot_name: "{value}_{alias}"
  pivot_values: bare
  sorts_distinct_by_any: true
  qualify_needs_window: true
  row_values: true
  late_equality: true

versions:
  - before: 1.4
    facts:
      features: {merge: false}
      strategies: # UPDATE cannot bind by name
        merge: null
        watermark: {template: delete_insert, keyless: append}
