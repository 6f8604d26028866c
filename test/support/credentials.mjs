// How programs print credentials, and ordinary text that resembles it.

/** `«»` stands for any generated secret. */
export const FORMS = String.raw`
transport_url=rabbit://nova:«»@rabbit-0:5672/nova
rabbit://nova:«»@rabbit-0:5672,nova:«»@rabbit-1:5672/nova
redis://:«»@cache:6379/0
echo db.example:5432:*:app:«» >> ~/.pgpass
ACL SETUSER app on >«» ~* +@all
postgres://app@server:«»@db.example/app
{"url":"https:\/\/app:«»@db.example\/"}
?next=postgres%3A%2F%2Fapp%3A«»%40db
https://«»@git.example/a.git
proxy app:«»@proxy.example:3128 refused
jdbc:oracle:thin:scott/«»@db:1521/orcl
jdbc:postgresql://db/app?user=app&password=«»&ssl=true
Server=db;User Id=sa;Password=«»;Encrypt=true
AccountName=a;AccountKey=«»;EndpointSuffix=core.windows.net
keystone_authtoken.password    = «» log_opt_values
{u'username': u'admin', u'password': u'«»'}
{b'password': b'«»'}
connect(user='nova', password=b'«»')
[('user', 'a'), ('password', '«»')]
auth=('admin', '«»')
HTTPBasicAuth('admin', '«»')
password=SecretStr('«»')
os.environ['DB_PASSWORD'] = '«»'
{:user=>"a", :password=>"«»"}
[password] => «»
["password"]=> string(11) "«»"
{default_pass,<<"«»">>}
Config { password: Some("«»") }
{User:a Password:«» Host:db}
main.Config{User:"a", Password:"«»"}
Password: (string) (len=11) "«»"
map[password:«» user:a]
map[X-Api-Key:[«»]]
DataSource(user=a, password=«», url=b)
-Djavax.net.ssl.keyStorePassword=«»
<password>«»</password>
<property name="db.password" value="«»"/>
<name>fs.s3a.secret.key</name><value>«»</value>
{&quot;password&quot;:&quot;«»&quot;}
{\u0022password\u0022:\u0022«»\u0022}
%7B%22password%22%3A%22«»%22%7D
body="{\"auth\":\"{\\\"password\\\":\\\"«»\\\"}\"}"
"password" : "«»"
| adminPass | «» |
DB_PASSWORD:   «»
spec.password: Invalid value: "«»"
+ export OS_PASSWORD=«»
declare -x PGPASSWORD="«»"
MYSQL_PWD=«» DB_PASSWORD_RO=«» STRIPE_KEY=«» SECRET=«» password2=«»
//registry.example/:_authToken=«»
{"auths":{"registry.example":{"auth":"«»"}}}
ldap bindpw «»
requirepass «»
machine git.example login a password «»
the password is «»
generated password for user admin: «»
cannot log in with token «»
aws configure set aws_secret_access_key «»
[client.admin] key = «»
CREATE USER 'nova'@'%' IDENTIFIED BY '«»'
ALTER USER a IDENTIFIED WITH mysql_native_password BY \'«»\'
create user a identified by «»
CREATE ROLE a WITH ENCRYPTED PASSWORD '«»'
SET PASSWORD FOR 'a'@'%' = PASSWORD('«»')
Command 'rabbitmqctl add_user nova «»' returned 70
['rabbitmqctl', 'change_password', 'nova', '«»']
Command '['mysql', '-uroot', '-p«»']' returned 1
[\"mysqldump\",\"-p«»\"]
Command:[/usr/bin/mariadb -uroot -p«»]
mysql -p'«»' shop
mysqladmin -u root password «»
["mongosh", "-u", "a", "-p", "«»"]
docker login -u a -p «» registry.example
echo «» | docker login --password-stdin
sshpass -p «» ssh -p 22 a
['redis-cli', '-a', '«»', 'ping']
ldapsearch -D cn=admin -w «»
ipmitool -U a -P «» power on
keytool -list -storepass «»
openssl rsa -passin pass:«»
htpasswd -bc /etc/users admin «»
mc alias set store http://store:9000 admin «»
vault login «»
etcdctl --user root:«» get a
skopeo copy --dest-creds=«» b c
curl --user=admin:«» https://api.example/v1
curl -uadmin:«» a
curl -sSu 'admin:«»' a
curl --proxy-user admin:«» a
["curl", "--user", "admin:«»"]
["--password", "«»"]
kubectl create secret generic db --from-literal=dbpass=«» --from-literal other=«»
helm upgrade --set db.rootPw=«»,image.tag=2 --set-string licence=«»
Env:[]EnvVar{EnvVar{Name:SECRET_KEY_BASE,Value:«»,ValueFrom:nil,},EnvVar{Name:DSN,Value:«»,ValueFrom:nil,},}
Env:[{Name:LICENCE Value:«» ValueFrom:nil}]
Env:[{DB_PASSWORD «» nil}]
v1.EnvVar{Name:"DB_PASSWORD", Value:"«»"}
{'name': 'DB_PASSWORD', 'value': '«»'}
{"value":"«»","name":"DB_PASSWORD"}
map[name:API_TOKEN value:«»]
env:\n- name: DB_PASSWORD\n  value: «»\n
{"apiVersion":"v1","data":{«»},"kind":"Secret"}
map[data:map[«»] kind:Secret]
Cookie: theme=«»; sessionid=«»
{"Cookie":["a=«»; b=«»"]}
Set-Cookie: id=«»; Path=/; HttpOnly
curl -b 'id=«»' a
{'Authorization': 'Token «»'}
Authorization: ApiKey «»
Authorization: «»
-H "X-Auth-Token: «»"
http.Header{"X-Auth-Token":[]string{"«»"}}
ldap_default_authtok = «»
userPassword:: «»
GITHUB_PAT=«»
Incorrect API key provided: «».
Unseal Key 1: «»
A temporary password is generated for root@localhost: «»
Property 'password' with value '«»' is invalid
invalid value "«»" for flag -password: parse error
{"op":"replace","path":"/data/password","value":"«»"}
`
  .trim()
  .split('\n');

export const LOOK_ALIKES = String.raw`
secret "ledgerdb-password" not found
secrets "db-password-2" is forbidden: User "system:serviceaccount:a:b" cannot get resource "secrets"
couldn't find key password in Secret a/b
couldn't find key DB_PASSWORD2 in Secret a/b
secret="ns/name" secretName: db-2 SecretName:tls-x2k4p,Items:[]
{"secretKeyRef":{"key":"password","name":"db-1"}}
DB_PASSWORD:  <set to the key 'password' in secret 'db'>  Optional: false
EnvVar{Name:DB_PASSWORD,Value:,ValueFrom:&EnvVarSource{SecretKeyRef:&SecretKeySelector{Key:password,},},}
MountVolume.SetUp failed for volume "default-token-x2k4p" : failed to sync secret cache: timed out
ServiceAccountToken:&ServiceAccountTokenProjection{Audience:,ExpirationSeconds:*3607,Path:token,}
failed to read the serviceaccount token: open /var/run/secrets/kubernetes.io/serviceaccount/token: no such file
[invalid bearer token, token has expired]
failed to fetch token: connection refused
failed to fetch token: oauth2: no reply
failed to fetch token: canceled
Unexpected token '<' in JSON
token expired 2025-03-14T09:00:00Z
--token-auth-file=/path --authorization-mode=Node,RBAC --tls-private-key-file=/etc/a.key
the --token flag is required
automountServiceAccountToken: true
{"initial-cluster-token":"etcd-cluster"}
Access denied for user 'nova'@'10.0.0.1' (using password: YES)
Access denied (using password:…
password authentication failed for user "app"
msg="Enter password: " user="a"
password=$DB_PASSWORD token=$(cat a) PWD=/home/ci
bypass=all proxy_pass http://a
--- PASS: TestLedger2 (0.00s)
key="shop/web-7d9f8b6c5-x2k4p" key=node-role.kubernetes.io/control-plane topologyKey: kubernetes.io/hostname
secret-missing/db-password: 3 records
docker run -u 1000:1000 -p 8080:80 --name mysql -p3306:3306 a
mysql -h db -p shop
mkdir -p /var/lib/Ledger2 && ssh -p 2222 a && journalctl -u kubelet -p warning
kubectl logs mongo -p -n shop
kubectl create rolebinding a --user=system:kube-scheduler
kubectl create configmap a --from-literal=mode=fast
helm upgrade --set image.tag=v1.2.3 --set auth.existingSecret=db-2
docker-pullable://nginx:1.2@sha256:0123abcd registry.example:5000/a:1@sha256:0123abcd
https://api.example:8443/users/ada@acme.example
https://a:2379,https://ada@b:2379
member serviceAccount:ci2@acme.example
event worker.17a8b9c0d1e2f3a4
pod sk-admin-dashboard-7d9f8b6c5-x2k4p and task-0123456789abcdef0123456789abcdef
private-key=C:\Users\ci\ca-key.pem {"key": "jwtRS256.key.pub"}
name:pkg/mod/k8s.io/client-go@v0.27.4/tools/cache/reflector.go:231
failed to load private key: open /etc/a.key: no such file
secret key "password" not found
failed to get token for pod web-1: Unauthorized
Secret db2 is missing: create it
a node is identified by name
`
  .trim()
  .split('\n');
