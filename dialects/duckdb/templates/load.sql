{## merge ##}
{% macro only_if(conditions) %}{% if conditions %} and ({{ conditions|join:") and (" }}){% endif %}{% endmacro %}
{% if never_update and not columns %}
{% use "update_insert" %}
{% else %}
{% use "base/merge" %}
{% endif %}

{## merge.by_name ##}
{% if update_only %}
when matched{{ only_if(build.Settings.merge_update_condition) }} then update set{% for column in load.UpdateOnly %}
    {{ column }} = DBT_INTERNAL_SOURCE.{{ column }}{% if not forloop.Last %},{% endif %}{% endfor %}
{% else %}
when matched{{ only_if(build.Settings.merge_update_condition) }} then update by name
{% endif %}
when not matched{{ only_if(build.Settings.merge_insert_condition) }} then insert by name;

{## merge.if_matched ##}
{{ only_if(build.Settings.merge_update_condition) }}

{## merge.if_not_matched ##}
{{ only_if(build.Settings.merge_insert_condition) }}

{## update_insert.if_not_matched ##}
{{ only_if(build.Settings.merge_insert_condition) }}

{## update_insert.update ##}
{# UPDATE BY NAME takes every column of its source, so it needs a narrower source than the insert. #}
merge into {{ aliased_target }}
using (
    select columns(lambda name: lower(name) not in ({{ never_update|literal:d }})) from {{ stage }}
) as DBT_INTERNAL_SOURCE
on {{ pass.On(dest) }}
when matched{{ only_if(build.Settings.merge_update_condition) }} then update by name;

{## replace_window.insert ##}
{% use "insert" %}
where {{ in_window("DBT_INTERNAL_SOURCE") }};

{## same_row ##}
{# A cast from one struct to another goes by name, and keeps the fields of the second. #}
{% macro shape() -%}
(select struct_pack(*columns(lambda name: {% if compared.Only or compared.Except %}lower(name) {% if not compared.Only %}not {% endif %}in [{{ compared.Only|default:compared.Except|literal:d }}]{% else %}true{% endif %})) from {{ target }} limit 0)
{%- endmacro %}
{% if compared.Conditions and not load.Live or build.Snapshot.Check %}
{{ compared.Conditions }}
{% else %}
cast_to_type({{ source }}, {{ shape() }})
    is not distinct from cast_to_type(cast_to_type({{ dest }}, {{ source }}), {{ shape() }})
{% endif %}

{## live_columns ##}
{% if load.Schema.Policy == "ignore" %}
-- Load the columns that the table has now, by name.
set variable dbt_columns = (select list(lower(column_name)) from (describe {{ target }}));

create or replace temporary table {{ stage }} as
{% if load.Template == "merge" %}
select columns(lambda name: lower(name) in getvariable('dbt_columns')) from {{ stage }};
{% else %}
select columns(getvariable('dbt_columns')) from {{ stage }};
{% endif %}
{% endif %}

{{ by_name }}

{## alter_columns ##}
{# An index forbids dropping or retyping a column, so such a table is copied instead. #}
{% if build.Settings.indexes and (change.Drop or change.Retype) %}
{% use "sync_columns" with indexed=true %}
{% else %}
{% if change.Retype %}
{% use "assert_lossless" with source=target types=stage %}
{% endif %}
{% use "base/alter_columns" %}
{% endif %}

{## sync_columns ##}
{# ALTER cannot take a computed name or type, so a change that is not known in advance copies the table. #}
{% if change.Policy == "fail" %}
{% use "assert_same_columns" with table=target problem="on_schema_change is fail, and the columns have changed for " %}
{% elif change.Policy == "ignore" %}
{% elif change.Planned and not indexed %}
{# check_values sees that the plan was enough. #}
{% elif change.Policy == "append_new_columns" and not indexed and typed() %}
{% for column in typed() %}
alter table {{ target }} add column if not exists {{ column.Name|quote:d }} {{ column.Type }};
{% endfor %}
{% else %}
{% use "copy_if_changed" %}
{% endif %}

{## copy_if_changed ##}
{# Each statement does nothing unless dbt_changed is true. See make_room for the search path. #}
{% set old = stage.Sibling("_old") %}
-- on_schema_change: {{ change.Policy }}. If the columns have to change, copy the table.{% if indexed %} Its indexes forbid ALTER.{% else %} Compile with --catalog to get ALTER statements instead.{% endif %}
set variable dbt_changed = (
    select count(*) > 0
    from (describe {{ target }}) as old
    full join (describe {{ stage }}) as new on lower(old.column_name) = lower(new.column_name)
    where {% if change.Policy == "append_new_columns" %}old.column_name is null{% else %}old.column_type is distinct from new.column_type{% endif %}
);

{% if change.Policy == "append_new_columns" %}
create temporary table {{ old }} as
select * from {{ target }} natural left join (from {{ stage }} limit 0) where getvariable('dbt_changed');
{% else %}
{% use "assert_lossless" with source=target types=stage %}

set variable dbt_columns = (select list(lower(column_name)) from (describe {{ stage }}));

create temporary table {{ old }} as
select columns(lambda name: lower(name) in getvariable('dbt_columns')) from {{ target }} where getvariable('dbt_changed');
{% endif %}

{% role guard %}
-- Note what a copy would lack.
set variable {{ target.String()|quote:d }} = if(getvariable('dbt_changed'), (
    select list(rule) from (
        {% use "table_rules" %}
    ) as rule
), getvariable({{ target|literal:d }})::struct(name varchar, names varchar[])[]);

set variable dbt_search_paths = [if(getvariable('dbt_changed'), {{ target.Namespace|literal:d }}, 'system.main'), current_setting('search_path')];
set search_path = getvariable('dbt_search_paths')[1];
drop table if exists {{ target.Identifier }};
set search_path = getvariable('dbt_search_paths')[2];

create table if not exists {{ target }} as
select * from (from {{ old }} limit 0){% if change.Policy != "append_new_columns" %} natural right join (from {{ stage }} limit 0){% endif %};

insert into {{ target }} by name select * from {{ old }};

drop table {{ old }};

{% use "after_create" with into=target kind="table" copied=true %}

{## table_rules ##}
{# What decides the rows that the target takes, and that a copy of it lacks. #}
select 'the default of ' || column_name as name, [column_name] as names from duckdb_columns() where column_default is not null and {% use "is_target" %}
union all
select lower(constraint_type) || ' on ' || constraint_column_names::varchar, constraint_column_names from duckdb_constraints() where {% use "is_target" %}
union all
select 'a unique index on ' || expressions::varchar, [] from duckdb_indexes() where is_unique and {% use "is_target" %}

{## after_load ##}
{# The condition is that of copy_if_changed in sync_columns and alter_columns. #}
{% if change.Policy != "fail" and change.Policy != "ignore" and (change.AtRunTime and not change.Planned and not (change.Policy == "append_new_columns" and typed()) or build.Settings.indexes and (change.Drop or change.Retype)) %}
-- Fail if the table was copied, and the hooks have not given it all that back.
set variable {{ target.String()|quote:d }} = (
    select error({{ "to change its columns, "|add:target.String()|literal:d }} || ' has to be copied, and would lose ' || string_agg(rule.name, ', ')
        || '. Alter the table by hand{% if not change.Planned %}, or cast the new columns and compile with --catalog{% endif %}')
    from (select unnest(getvariable({{ target|literal:d }})::struct(name varchar, names varchar[])[]) as rule)
    where list_has_all((select list(column_name) from (describe {{ target }})), rule.names) and rule.name not in (select name from (
        {% use "table_rules" %}
    ))
    having count(*) > 0
);
{% endif %}

{## check_columns ##}
{# A custom strategy may leave alone a column that only the table has. #}
set variable dbt_checked = (
    select error({{ "the columns of "|add:target.String()|literal:d }} || ' are not those that this was compiled with: ' || string_agg(coalesce(found, listed), ', ')
        || '. Compile again with a new catalog, or name the columns in the query')
{% if load.Schema.Policy != "ignore" %}
    from (select lower(column_name) as found from (describe {{ stage }}))
{% elif load.Template %}
    from (select lower(column_name) as found from (describe {{ target }}))
{% else %}
    from (select lower(column_name) as found from (describe {{ target }}) intersect select lower(column_name) from (describe {{ stage }}))
{% endif %}
    {% if load.Template %}full{% else %}left{% endif %} join (select lower(unnest([{{ listed|literal:d }}])) as listed) on found = listed
    where found is null or listed is null
    having count(*) > 0
);

{## check_values ##}
{% if change.Policy == "sync_all_columns" and change.Planned %}
{% use "assert_same_columns" with table=target problem="compile again with a new catalog, and cast each column whose type has changed, for " %}
{% elif change.Policy == "ignore" or change.Policy == "append_new_columns" %}
{% use "assert_lossless" with source=stage types=target %}
{% endif %}

{## assert_lossless ##}
{# Fails if a value of source would change on taking the type that its column has in types. The query that finds one has to be computed. #}
{# Text stands for the number or the time that it spells, and a float for the number that it prints as. #}
{% role guard %}
-- Fail rather than round or cut a value.
set variable dbt_query = (
    select coalesce('select coalesce(' || string_agg(format(
        '(select error({} || s.{}::varchar) from {} as s where try_cast(try_cast(s.{} as {}){} as {}) is distinct from try_cast(s.{} as {}) limit 1)',
        '''' || replace(format('the type {} would change a value in column {} of {}: ', other, column_name, {{ target|literal:d }}), '''', '''''') || '''',
        quoted, {{ source|literal:d }}, quoted, other, if(other in ('FLOAT', 'DOUBLE') and wide similar to 'DOUBLE|DECIMAL.*', '::varchar', ''), wide, quoted, wide), ', ') || ')', 'select null')
    from (
        select own.column_name, '"' || replace(own.column_name, '"', '""') || '"' as quoted, its.column_type as other,
            case when own.column_type not in ('VARCHAR', 'JSON') then own.column_type
                when other similar to 'DATE|TIMESTAMP_M?S' then 'TIMESTAMP' when other similar to '[A-Z]*INT(EGER)?|DECIMAL[(0-9,)]*' then 'DOUBLE' end as wide
        from (describe {{ source }}) as own join (describe {{ types }}) as its on lower(own.column_name) = lower(its.column_name)
        where own.column_type <> other and other not in ('VARCHAR', 'JSON'){% if build.Contract %} and split_part(own.column_type, '(', 1) <> split_part(other, '(', 1){% endif %}
    )
    where wide is not null
);

{% role guard %}
set variable dbt_checked = (from query(getvariable('dbt_query')));

{## assert_same_columns ##}
{% role guard %}
set variable dbt_checked = (
    select error({{ problem|literal:d }} || {{ target|literal:d }} || ': ' || string_agg(change, '; ' order by change))
    from (
        {% use "changed_columns" %}
    )
    having count(*) > 0
);

{## changed_columns ##}
{# Describes each column that the table and the staged rows do not share with the same type. #}
select format('{} is {} in the {{ place|default:"table" }} and {} in the query', coalesce(old.column_name, new.column_name), coalesce(old.column_type, 'absent'), coalesce(new.column_type, 'absent')) as change
from (describe {{ table }}) as old
full join (describe {{ stage }}) as new on lower(old.column_name) = lower(new.column_name)
{% if build.Promised %}
where split_part(old.column_type, '(', 1) is distinct from split_part(new.column_type, '(', 1)
{% else %}
where old.column_type is distinct from new.column_type
{% endif %}
