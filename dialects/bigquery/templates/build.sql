{## create_view.options ##}
{% use "clauses" %}

{## create_table ##}
{% if build.FullRefresh %}
{% set scratch = target.Sibling("__dbt_new_rows") %}
{% capture options %}{% use "options" %}{% endcapture %}
{# dbt-bigquery drops such a table first (is_replaceable). Replacing keeps a table's grants, so that is tried before. #}
-- OR REPLACE cannot change partitioning or clustering, so the new table is built first and copied, which is free.
drop table if exists {{ scratch }};

{% use "base/create_table" with create="create" into=scratch %}

{% compound %}
begin
    create or replace table {{ target }} copy {{ scratch }}{% if options %} {{ options }}{% endif %};
exception when error then
    if not regexp_contains(@@error.message, r'(?i)(partitioning|clustering) (spec|fields)') then raise; end if;
    drop table {{ target }};
    create table {{ target }} copy {{ scratch }}{% if options %} {{ options }}{% endif %};
end{% endcompound %};

drop table {{ scratch }};
{% else %}
{% use "base/create_table" %}
{% endif %}

{## create_table.options ##}
{% use "clauses" %}

{## create_materialized_view.options ##}
{% use "clauses" %}

{## constraint.enforcement ##}
{% if constraint.Kind == "primary_key" or constraint.Kind == "foreign_key" %} not enforced{% endif %}

{## constraint.name ##}
{% if constraint.Kind == "foreign_key" and constraint.Columns %}constraint {{ constraint.Name }} {% endif %}

{## clauses ##}
{% capture clauses %}
{% if build.Materialization != "view" %}
{% use "layout" %}
{% endif %}
{% use "options" %}
{% endcapture %}
{% if clauses %}

{{ clauses }}{% endif %}

{## layout ##}
{% set partition = build.Settings.partition_by %}
{% if partition.range %}
partition by range_bucket({{ partition.field }}, generate_array({{ partition.range.start }}, {{ partition.range.end }}, {{ partition.range.interval }}))
{% elif partition %}
partition by {% use "partition_of" with field=partition.field %}
{% endif %}
{% if build.Settings.cluster_by %}
cluster by {{ build.Settings.cluster_by|join:", " }}
{% endif %}

{## options ##}
{% macro pairs(all) %}[{% for pair in all %}({{ pair.Key|literal:d }}, {{ pair.Value|literal:d }}){% if not forloop.Last %}, {% endif %}{% endfor %}]{% endmacro %}
{% macro lines(settings) %}
{% if settings.hours_to_expiration %}
expiration_timestamp = timestamp_add(current_timestamp(), interval {{ settings.hours_to_expiration }} hour)
{% endif %}
{% if build.Docs.Relation %}
description = {{ build.Docs.Relation|literal:d }}
{% endif %}
{% if settings.labels %}
labels = {{ pairs(settings.labels) }}
{% endif %}
{% if settings.resource_tags %}
tags = {{ pairs(settings.resource_tags) }}
{% endif %}
{% if settings.kms_key_name and build.Materialization != "view" %}
kms_key_name = {{ settings.kms_key_name|literal:d }}
{% endif %}
{% if build.Materialization == "table" %}
{% if settings.partition_by and settings.require_partition_filter %}
require_partition_filter = true
{% endif %}
{% if settings.partition_by and settings.partition_expiration_days %}
partition_expiration_days = {{ settings.partition_expiration_days }}
{% endif %}
{% if settings.enable_change_history %}
enable_change_history = true
{% endif %}
{% elif build.Materialization == "materialized_view" %}
enable_refresh = {{ settings.enable_refresh|lower }}
refresh_interval_minutes = {{ settings.refresh_interval_minutes }}
{% if settings.max_staleness %}
max_staleness = {{ settings.max_staleness }}
{% endif %}
{% if settings.allow_non_incremental_definition %}
allow_non_incremental_definition = true
{% endif %}
{% endif %}
{% endmacro %}
{% set options = lines(build.Settings)|trim %}
{% if options %}
options (
    {{ options|commas }}
)
{% endif %}

{## partition_of ##}
{# The first value of the partition in which "field" lies. #}
{% if partition.data_type == "int64" -%}
    {% if partition.range.interval == "1" %}{{ field }}{% else %}({{ field }} - mod({{ field }} - {{ partition.range.start }}, {{ partition.range.interval }})){% endif %}
{%- elif partition.data_type == "date" and partition.granularity == "day" -%}
    {{ field }}
{%- else -%}
    {{ partition.data_type }}_trunc({{ field }}, {{ partition.granularity }})
{%- endif %}

{## grant ##}
{% if not build.Initial %}
{% macro listed() %}{% for grant in build.Grants %}{% if grant.Grantees %} and not (privilege_type = {{ grant.Privilege|literal:d }} and grantee in ({{ grant.Grantees|literal:d }})){% endif %}{% endfor %}{% endmacro %}
{% macro held() %}`.INFORMATION_SCHEMA.OBJECT_PRIVILEGES where object_schema = {{ target.Stored.Schema|literal:d }} and object_name = {{ target.Stored.Identifier|literal:d }} and split(grantee, ':')[safe_offset(1)] is distinct from session_user(){{ listed() }}{% endmacro %}
{# A replaced relation keeps its grants. They are listed only by region (docs: OBJECT_PRIVILEGES view). #}
-- Leave only the grants that follow.
{% compound %}
begin
    declare dbt_extras array<struct<privilege string, grantee string>>;
    execute immediate {% filter literal:d %}select array_agg(struct(privilege_type, grantee)) from {% if target.Database %}{{ target.Database }}.{% endif %}`region-{% endfilter %} || lower(@@location)
        || {{ held()|literal:d }}
    into dbt_extras;
    for extra in (select * from unnest(dbt_extras)) do
        execute immediate 'revoke `' || extra.privilege || {{ "` on "|add:kind|add:" "|add:target.String|add:" from "|literal:d }} || format('%T', extra.grantee);
    end for;
end{% endcompound %};
{% endif %}
{% for grant in build.Grants %}{% if grant.Grantees %}
grant {{ grant.Privilege|quote:d }} on {{ kind }} {{ target }} to {{ grant.Grantees|literal:d }};
{% endif %}{% endfor %}

{## comment ##}
{# A new relation has its description already, and the columns of a materialized view take none. #}
{% if build.Docs.Relation and build.Load %}
alter table {{ target }} set options (description = {{ build.Docs.Relation|literal:d }});
{% endif %}
{% if build.Docs.Columns and kind != "materialized view" %}
alter {{ kind }} {{ target }}
{{ documented("alter column if exists {1} set options (description = {2})") }};
{% endif %}
