-- Run once by psql, as an administrator: a login for the services that owns nothing, and one for the simulator.
\getenv service_password SERVICE_PASSWORD
\getenv bank_password BANK_PASSWORD
CREATE ROLE banker_service NOLOGIN;
CREATE ROLE banker LOGIN PASSWORD :'service_password' IN ROLE banker_service;
CREATE ROLE bank LOGIN PASSWORD :'bank_password';
CREATE DATABASE bank OWNER bank;
