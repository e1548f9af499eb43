{## create_schema ##}
{% use "use_database" %}
{# CREATE SCHEMA and CREATE VIEW each need a batch of their own, which EXEC gives them. #}
if schema_id({{ target.Stored.Schema|literal:d }}) is null exec ({{ "create schema "|add:target.Schema|literal:d }});

{## prologue ##}
{% use "use_database" %}
{% if build.PreHooks %}
set nocount on;
{% endif %}

{## declare ##}
{% if build.Snapshot %}
declare @now datetime2(6) = sysdatetime();
{% endif %}

{## exists ##}
select 1 where object_id({{ target|literal:d }}, N'U') is not null

{## assert_none ##}
if exists (
    {{ rows }}
) throw 50000, {{ message|split:"%"|join:"%%"|literal:d }}, 1;

{## test ##}
{% with_first %}
select
    {{ fail_calc }} as failures,
    cast(case when {{ fail_calc }} {{ warn_if }} then 1 else 0 end as bit) as should_warn,
    cast(case when {{ fail_calc }} {{ error_if }} then 1 else 0 end as bit) as should_error
from (
{{ query }}
) dbt_internal_test{% endwith_first %};

{## limit ##}
select top ({{ limit }}) * from (
{{ query }}
) dbt_internal_limited

{## hints ##}
{% macro hints() %}
{% for hint in build.Settings.query_options %}
, {{ hint.Key|lower }}{% if hint.Value != "None" %} {% if "percent" in hint.Key|lower %}= {% endif %}{{ hint.Value }}{% endif -%}
{% endfor %}
{% for hint in build.Settings.query_options_raw %}, {{ hint }}{% endfor -%}
{% if recompile and not ("recompile" in build.Settings.query_options_raw|join:" "|lower) %}, recompile{% endif -%}
{% endmacro %}
{% if hints() %}

option ({{ hints()|slice:"2:" }}){% endif %}

{## lock ##}
{# A lock that is refused is only a negative result (docs: sp_getapplock). #}
{% if build.Load %}
{% compound %}
declare @locked int;
exec @locked = sp_getapplock {{ target.InDatabase|lower|slice:":255"|literal:d }}, 'Exclusive';
if @locked < 0 throw 50000, N'another run of this model holds its lock', 1{% endcompound %};
{% endif %}

{## use_database ##}
{% if target.Database %}
use {{ target.Database }};
{% endif %}

{## own_scope ##}
exec ({% string %}{{ batch }}{% endstring %});
