{## create_view ##}
{% trimmed %}
{{ create }} {% if build.Settings.secure %}secure {% endif %}view {{ into }}
{% if build.Settings.copy_grants %}
copy grants
{% endif %}
{% use "governance" %}
{% endtrimmed %} as (
{{ query }}
);

{## create_table ##}
{% if build.Seed and not build.FullRefresh and not build.Initial %}
{# As in dbt, a seed's table is permanent and is refilled. #}
{% set stage = target.Sibling("__dbt_tmp") %}
{% use "table_as" with create="create" refills=true query="select * from "|add:stage.String|add:" limit 0" %}

{% role guard %}
-- The table is refilled, so that it keeps its grants, policies and tags.
{% use "fit" with policy="refill" %}

insert overwrite into {{ into }} ({{ names|join:", " }})
select {{ names|join:", " }} from {{ stage }};
{% else %}
{% use "table_as" %}
{% endif %}

{## create_dynamic_table ##}
{% set settings = build.Settings %}
{% set scheduled = settings.target_lag and settings.scheduler != "disable" %}
{% set keeps_rows = settings.immutable_where and not build.FullRefresh %}
{% if keeps_rows %}
-- Its immutable rows are history, which only --full-refresh replaces.
{% endif %}
create {% if not keeps_rows %}or replace {% endif %}{% if settings.table_format == "iceberg" %}dynamic iceberg{% elif settings.transient %}transient dynamic{% else %}dynamic{% endif %} table {% if keeps_rows %}if not exists {% endif %}{{ into }}
{% if settings.target_lag %}
target_lag = {% if settings.target_lag|lower == "downstream" %}downstream{% else %}{{ settings.target_lag|literal:d }}{% endif %}
{% endif %}
warehouse = {{ settings.refresh_warehouse|default:settings.snowflake_warehouse }}
{% if settings.snowflake_initialization_warehouse %}
initialization_warehouse = {{ settings.snowflake_initialization_warehouse }}
{% endif %}
{% if settings.table_format == "iceberg" %}
{% use "iceberg" %}
{% endif %}
refresh_mode = {{ settings.refresh_mode }}
initialize = {{ settings.initialize }}
{% if settings.scheduler or not scheduled %}
scheduler = {{ settings.scheduler|default:"disable"|upper|literal:d }}
{% endif %}
{% if settings.cluster_by %}
cluster by ({{ settings.cluster_by|join:", " }})
{% endif %}
{% if settings.copy_grants and not keeps_rows %}
copy grants
{% endif %}
{% use "governance" %}
{% if settings.immutable_where %}
immutable where ({{ settings.immutable_where }})
{% endif %}
as (
{{ query }}
);
{% if not scheduled %}

alter dynamic table {{ into }} refresh;
{% endif %}

{## create_empty.modifiers ##}
{# Only a seed's scratch table is created empty. #}
temporary 

{## after_create ##}
{% if kind == "table" and build.Settings.cluster_by and not by_macro %}
{% use "alter" %} cluster by ({{ build.Settings.cluster_by|join:", " }});
{% if build.Settings.automatic_clustering %}

{% use "alter" %} resume recluster;
{% endif %}
{% endif %}

{## governance ##}
{% if build.Settings.row_access_policy %}
with row access policy {{ build.Settings.row_access_policy }}
{% endif %}
{% if build.Settings.table_tag %}
with tag ({{ build.Settings.table_tag }})
{% endif %}

{## iceberg ##}
{% set settings = build.Settings %}
{% if settings.external_volume %}
external_volume = {{ settings.external_volume|literal:d }}
{% endif %}
catalog = 'SNOWFLAKE'
{% if settings.external_volume and settings.external_volume|lower != "snowflake_managed" %}
base_location = {% filter literal:d %}{{ settings.base_location_root|default:"_dbt" }}/{{ build.Target.Schema }}/{{ build.Target.Identifier }}{% if settings.base_location_subpath %}/{{ settings.base_location_subpath }}{% endif %}{% endfilter %}
{% endif %}
{% if settings.iceberg_version %}
iceberg_version = {{ settings.iceberg_version }}
{% endif %}
{% if settings.storage_serialization_policy %}
storage_serialization_policy = {{ settings.storage_serialization_policy|literal:d }}
{% endif %}
{% if settings.data_retention_time_in_days %}
data_retention_time_in_days = {{ settings.data_retention_time_in_days }}
{% endif %}
{% if settings.max_data_extension_time_in_days %}
max_data_extension_time_in_days = {{ settings.max_data_extension_time_in_days }}
{% endif %}

{## alter ##}
{# Opens a statement that changes the target. #}
alter {% if kind == "view" %}view{% elif build.Settings.table_format == "iceberg" and not build.Seed %}iceberg table{% else %}table{% endif %} {{ target }}

{## grant ##}
{% if build.Load or build.Seed or build.Settings.copy_grants %}
-- Leave only the grants that follow.
execute immediate {% dollar_quoted %}
declare
    dbt_statement text;
    extras cursor for
        select privilege_type || {{ " on "|add:kind|add:" "|add:target.String|literal:d }} || ' from role "' || replace(grantee, '"', '""') || '"' as extra
        from {% use "in_database" %}information_schema.table_privileges
        where table_schema = {{ target.Stored.Schema|literal:d }} and table_name = {{ target.Stored.Identifier|literal:d }}
            and privilege_type <> 'OWNERSHIP' and granted_to = 'ROLE' and grantor = current_role(){% for grant in build.Grants %}{% if grant.Grantees %}
            and not (privilege_type = {{ grant.Privilege|upper|literal:d }} and upper(grantee) in ({% for grantee in grant.Grantees %}{{ grantee|upper|literal:d }}{% if not forloop.Last %}, {% endif %}{% endfor %})){% endif %}{% endfor %};
begin
    for held in extras do
        dbt_statement := 'revoke ' || held.extra;
        execute immediate :dbt_statement;
    end for;
end;
{% enddollar_quoted %};
{% endif %}
{% use "base/grant" %}

{## comment ##}
{% if build.Docs.Relation %}
{% if kind == "dynamic table" %}alter dynamic table {{ target }}{% else %}{% use "alter" %}{% endif %} set comment = {{ build.Docs.Relation|literal:d }};
{% endif %}
{% if build.Docs.Columns.0.Certain %}
{% use "alter" %} alter
    {{ documented("column {1} comment {2}") }};
{% elif build.Docs.Columns %}
-- Describe those of the documented columns that it has.
execute immediate {% dollar_quoted %}
begin
{% for column in build.Docs.Columns %}
    begin
        {% use "alter" %} alter column {{ column.Name|quote:d }} comment {{ column.Text|literal:d }};
    exception when statement_error then null;
    end;
{% endfor %}
end;
{% enddollar_quoted %};
{% endif %}

{## table_as ##}
{% set settings = build.Settings %}
{% set iceberg = settings.table_format == "iceberg" and not build.Seed %}
{% trimmed %}
{{ create }} {% if iceberg %}iceberg {% elif settings.transient != false and not build.Seed %}transient {% endif %}table {% if refills %}if not exists {% endif %}{{ into }}{% if build.Contract %} (
{% use "definitions" %}
){% endif %}
{% if iceberg %}
{% if settings.partition_by %}
partition by ({{ settings.partition_by|join:", " }})
{% endif %}
{% use "iceberg" %}
{% endif %}
{% if settings.change_tracking %}
change_tracking = true
{% endif %}
{% if create == "create or replace" %}
{% if settings.copy_grants %}
copy grants
{% endif %}
{% if settings.copy_tags %}
copy tags
{% endif %}
{% endif %}
{% use "governance" %}
{% endtrimmed %} as (
{% if build.Contract or settings.cluster_by %}
select {{ names|join:", "|default:"*" }}
from (
{{ query }}
) as model_subq
{% if settings.cluster_by %}
order by {{ settings.cluster_by|join:", " }}
{% endif %}
{% else %}
{{ query }}
{% endif %}
);
